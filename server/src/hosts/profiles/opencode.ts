import { renderAvailableSkills } from '../listing';
import { dropped, hidden, loaded } from '../load-status';
import { agreedFrontmatter } from '../parsers/agreed';
import { parseAsOpenCode } from '../parsers/opencode';
import type { HostProfile } from '../profile';

const OWN_FOLDERS = ['.opencode/skills', '.opencode/skill', '.config/opencode/skills'];

export const opencode: HostProfile<'opencode'> = {
  id: 'opencode',
  kind: 'product',
  label: 'OpenCode',
  version: '1.19.5',
  isMeasured: true,
  isDefaultTarget: true,
  search: {
    projectFolders: ['.opencode/skills', '.opencode/skill', '.agents/skills', '.claude/skills'],
    userFolders: ['.config/opencode/skills', '.agents/skills', '.claude/skills'],
    minDepth: 0,
    maxDepth: Infinity,
    skipsHiddenIn: OWN_FOLDERS,
  },
  precedence: 'either',
  activationTool: { name: 'skill', parameter: 'name' },
  listsDescriptions: true,
  load(skill) {
    const parsing = agreedFrontmatter(skill) ?? parseAsOpenCode(skill);
    if (parsing.status === 'dropped') return parsing;
    const { name, description } = parsing.fields;
    if (typeof name !== 'string')
      return dropped(name === undefined || name === null ? 'no-name' : 'name-not-text');
    if (description === undefined) return hidden(name, '', 'no-description');
    if (typeof description === 'string') return loaded(name, description);
    return dropped(description === null ? 'no-description' : 'description-not-text');
  },
  render: renderAvailableSkills,
};
