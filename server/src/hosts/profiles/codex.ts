import { oneLine } from '../listing';
import { dropped, loaded } from '../loading';
import { agreedFrontmatter } from '../parsers/agreed';
import { parseAsCodex } from '../parsers/codex';
import { exceeds, type HostProfile, type LengthLimit } from '../profile';

const FOLDERS = ['.codex/skills', '.agents/skills'];
const nameLimit: LengthLimit = { max: 64, unit: 'code-points', beyond: 'dropped' };

/** With its default feature `omit_skill_descriptions`, under which the model gets names and paths only. */
export const codex: HostProfile = {
  id: 'codex',
  label: 'Codex',
  version: '0.177.3',
  isMeasured: true,
  search: {
    projectFolders: FOLDERS,
    userFolders: FOLDERS,
    minDepth: 0,
    maxDepth: 6,
    skipsHiddenFolders: true,
  },
  precedence: 'both',
  nameLimit,
  descriptionLimit: { max: 1024, unit: 'code-points', beyond: 'cut' },
  listsDescriptions: false,
  load(skill) {
    if (skill.source.fault) return dropped('not-utf8');
    if (skill.source.hasBom) return dropped('byte-order-mark');
    const parsing = agreedFrontmatter(skill) ?? parseAsCodex(skill);
    if (parsing.status === 'dropped') return parsing;
    const text = (value: unknown): string => (typeof value === 'string' ? oneLine(value) : '');
    const name = text(parsing.fields.name) || skill.folderName;
    const description = text(parsing.fields.description);
    if (exceeds(name, nameLimit)) return dropped('name-too-long');
    return description ? loaded(name, description, '') : dropped('no-description');
  },
  render(entries) {
    return entries.map(({ name, location }) => `- ${name}: (file: ${location})`).join('\n');
  },
};
