import { nodeAt } from '../../formats/node';
import { parseData } from '../../formats/parse';
import { SKILL_FILE } from '../../skill/read';
import type { Skill } from '../../skill/skill';
import { childPath } from '../../base/paths';
import type { Workspace } from '../../base/workspace';
import { codexLineOf, oneLine, renderCodexListing } from '../listing';
import { dropped, hidden, loaded, notFound, type LoadStatus } from '../load-status';
import { agreedFrontmatter } from '../parsers/agreed';
import { parseAsCodex } from '../parsers/codex';
import { exceeds, type HostProfile, type LengthLimit, type LoadContext } from '../profile';

const FOLDERS = ['.agents/skills', '.codex/skills'];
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
    skipsHiddenIn: FOLDERS,
  },
  precedence: 'both',
  nameLimit,
  descriptionLimit: { max: 1024, unit: 'code-points', beyond: 'cut' },
  listsDescriptions: false,
  load,
  reconsider,
  fit: {
    unit: 'tokens',
    limitFor: (contextTokens) => Math.floor((contextTokens * 2) / 100),
    // Measured: `npm run test:hosts` says when it has moved.
    builtIn: 110,
    isUsersFirst: false,
    loss: 'entry',
    costOf: (entry) => Math.ceil((Buffer.byteLength(codexLineOf(entry)) + 1) / 4),
  },
  render: renderCodexListing,
};

function load(skill: Skill): LoadStatus {
  if (skill.source.fault) return dropped('not-utf8');
  if (skill.source.hasBom) return dropped('byte-order-mark');
  const parsing = agreedFrontmatter(skill) ?? parseAsCodex(skill);
  if (parsing.status === 'dropped') return parsing;
  const text = (value: unknown): string => (typeof value === 'string' ? oneLine(value) : '');
  const name = text(parsing.fields.name) || skill.folderName;
  const description = text(parsing.fields.description);
  if (exceeds(name, nameLimit)) return dropped('name-too-long');
  return description ? loaded(name, description, '') : dropped('no-description');
}

function reconsider(skill: Skill, loading: LoadStatus, { workspace }: LoadContext): LoadStatus {
  if (skill.entries.some(({ name, isLink }) => isLink && name === SKILL_FILE)) return notFound('linked-file');
  if (loading.status !== 'loaded' || !skill.entries.some(({ name }) => name === 'agents')) return loading;
  return forbidsImplicitUse(workspace, skill)
    ? hidden(loading.name, loading.description, 'implicit-invocation-off')
    : loading;
}

/** Codex ignores a settings file that it cannot parse. */
function forbidsImplicitUse(workspace: Workspace, skill: Skill): boolean {
  const source = workspace.read(childPath(skill.folder, 'agents/openai.yaml'));
  if (!source?.text.includes('allow_implicit_invocation')) return false;
  const document = parseData(source);
  const allowed = nodeAt(document.root, 'policy', 'allow_implicit_invocation');
  return document.faults.length === 0 && allowed?.kind === 'scalar' && allowed.value === false;
}
