import { geminiExtensions } from '../../skill/plugins/gemini';
import { renderAvailableSkills } from '../listing';
import { dropped, loaded } from '../load-status';
import { agreedFrontmatter } from '../parsers/agreed';
import { parseAsGemini } from '../parsers/gemini-cli';
import type { HostProfile } from '../profile';

const FOLDERS = ['.agents/skills', '.gemini/skills'];

export const geminiCli: HostProfile<'gemini-cli'> = {
  id: 'gemini-cli',
  kind: 'product',
  label: 'Gemini CLI',
  version: '0.72.0',
  isMeasured: true,
  isDefaultTarget: true,
  search: {
    projectFolders: FOLDERS,
    userFolders: FOLDERS,
    minDepth: 0,
    maxDepth: 1,
    skipsHiddenIn: FOLDERS,
  },
  precedence: 'project',
  activationTool: { name: 'activate_skill', parameter: 'name' },
  listsDescriptions: true,
  load(skill) {
    const parsing = agreedFrontmatter(skill) ?? parseAsGemini(skill);
    if (parsing.status === 'dropped') return parsing;
    const { name, description } = parsing.fields;
    if (typeof name !== 'string' || !name) return dropped('no-name');
    if (typeof description !== 'string') return dropped('no-description');
    return loaded(name.replace(/[:\\/<>*?"|]/g, '-'), description);
  },
  plugins: { format: geminiExtensions },
  render: renderAvailableSkills,
};
