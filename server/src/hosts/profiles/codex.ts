import { oneLine } from '../../base/one-line';
import { nodeAt } from '../../formats/node';
import { parseData } from '../../formats/parse';
import { codexPlugins } from '../../skill/plugins/codex';
import type { Shipment } from '../../skill/plugins/plugin';
import { OPENAI_SETTINGS, SKILL_FILE } from '../../skill/read';
import type { Skill } from '../../skill/skill';
import { childPath } from '../../base/paths';
import type { Workspace } from '../../base/workspace';
import { dropped, hidden, loaded, notFound, withPrefix, type LoadStatus } from '../load-status';
import { agreedFrontmatter } from '../parsers/agreed';
import { parseAsCodex } from '../parsers/codex';
import { exceeds, type CatalogEntry, type HostProfile, type LengthLimit, type LoadContext } from '../profile';

const FOLDERS = ['.agents/skills', '.codex/skills'];
const nameLimit: LengthLimit = { max: 64, unit: 'code-points', beyond: 'dropped' };

/** With its default feature `omit_skill_descriptions`, under which the model gets names and paths only. */
export const codex: HostProfile<'codex'> = {
  id: 'codex',
  kind: 'product',
  label: 'Codex',
  version: '0.177.3',
  isMeasured: true,
  isDefaultTarget: true,
  keys: ['metadata'],
  quirks: { readsOpenaiSettings: true },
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
  adjustLoad,
  plugins: { format: codexPlugins, load: loadFromPlugin },
  fit: {
    unit: 'tokens',
    limitFor: (contextTokens) => Math.floor((contextTokens * 2) / 100),
    // Measured: `npm run test:hosts` says when it has moved.
    builtIn: 110,
    isUsersFirst: false,
    loss: 'entry',
    costOf: (entry) => Math.ceil((Buffer.byteLength(lineOf(entry)) + 1) / 4),
  },
  render,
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

function loadFromPlugin(skill: Skill, { plugin, name }: Shipment): LoadStatus {
  const loading = load(skill);
  return loading.status === 'loaded'
    ? withPrefix({ ...loading, name: name ?? loading.name }, plugin.name)
    : loading;
}

function adjustLoad(skill: Skill, loading: LoadStatus, { workspace }: LoadContext): LoadStatus {
  if (skill.entries.some(({ name, isLink }) => isLink && name === SKILL_FILE)) return notFound('linked-file');
  if (loading.status !== 'loaded' || !skill.entries.some(({ name }) => name === 'agents')) return loading;
  return forbidsImplicitUse(workspace, skill)
    ? { ...hidden(loading.name, loading.description, 'implicit-invocation-off'), prefix: loading.prefix }
    : loading;
}

/** Codex ignores a settings file that it cannot parse. */
function forbidsImplicitUse(workspace: Workspace, skill: Skill): boolean {
  const source = workspace.read(childPath(skill.folder, OPENAI_SETTINGS));
  if (!source?.text.includes('allow_implicit_invocation')) return false;
  const document = parseData(source);
  const allowed = nodeAt(document.root, 'policy', 'allow_implicit_invocation');
  return document.faults.length === 0 && allowed?.kind === 'scalar' && allowed.value === false;
}

/** Codex shortens paths by a table of the folders that hold the skills. */
function render(entries: readonly CatalogEntry[]): string {
  const roots = [...new Set(entries.map(rootOf))];
  const numbers = new Map(roots.map((root, number) => [root, number]));
  return [
    '### Skill roots',
    ...roots.map((root, number) => `- \`r${number}\` = \`${root.slice(0, -1) || '.'}\``),
    '### Available skills',
    ...entries.map((entry) => lineOf(entry, numbers.get(rootOf(entry)))),
  ].join('\n');
}

function lineOf(entry: CatalogEntry, rootNumber = 0): string {
  return `- ${entry.name}: (file: r${rootNumber}/${entry.location.slice(rootOf(entry).length)})`;
}

/** With its final slash. */
function rootOf({ location }: CatalogEntry): string {
  const skills = `/${location}`.lastIndexOf('/skills/');
  const end =
    skills < 0 ? location.lastIndexOf('/', location.lastIndexOf('/') - 1) + 1 : skills + 'skills/'.length;
  return location.slice(0, end);
}
