import { entriesOf } from '../../formats/node';
import { escapeXml } from '../listing';
import { dropped, hidden, loaded } from '../load-status';
import { agreedFrontmatter } from '../parsers/agreed';
import { parseAsCopilotCli, wrongTypeIn } from '../parsers/copilot-cli';
import type { CatalogEntry, HostProfile } from '../profile';

const MAX_NAME = 64;
const MAX_DESCRIPTION = 1024;
const LISTING_CHARACTERS = 15_000;
const PROJECT_FOLDERS = ['.github/skills', '.agents/skills', '.claude/skills'];

export const copilotCli: HostProfile<'copilot-cli'> = {
  id: 'copilot-cli',
  kind: 'product',
  label: 'Copilot CLI',
  version: '1.0.102',
  isMeasured: true,
  isLateAddition: true,
  keys: ['allowed-tools', 'argument-hint', 'user-invocable', 'disable-model-invocation'],
  search: {
    projectFolders: PROJECT_FOLDERS,
    userFolders: ['.copilot/skills', '.agents/skills'],
    minDepth: 0,
    maxDepth: Infinity,
    skipsHiddenIn: [...PROJECT_FOLDERS, '.copilot/skills'],
  },
  precedence: 'project',
  nameLimit: { max: MAX_NAME, unit: 'utf16-units', beyond: 'dropped' },
  descriptionLimit: { max: MAX_DESCRIPTION, unit: 'utf16-units', beyond: 'dropped' },
  listsDescriptions: true,
  load(skill) {
    const parsing = agreedFrontmatter(skill) ?? parseAsCopilotCli(skill);
    if (parsing.status === 'dropped') return parsing;
    const fault = wrongTypeIn(skill);
    if (fault) return fault;
    const { fields } = parsing;
    const name = (typeof fields.name === 'string' ? fields.name : skill.folderName)
      .trim()
      .replaceAll(' ', '-');
    if (!/^[a-z\d][\w.:-]*$/i.test(name)) return dropped('name-not-allowed');
    if (name.length > MAX_NAME) return dropped('name-too-long');
    // The line end before the closing fence is no part of the frontmatter.
    const isLast = entriesOf(skill.markdown?.frontmatter?.root).at(-1)?.key === 'description';
    const text = typeof fields.description === 'string' ? fields.description : undefined;
    const written = isLast ? text?.replace(/\n$/, '') : text;
    if (written === undefined && 'description' in fields) return dropped('description-not-text');
    if (written && written.length > MAX_DESCRIPTION) return dropped('description-too-long');
    const body = skill.source.text.slice(skill.markdown?.bodyStart);
    const description = written ?? /^[ \t]*([^#\s].*)/m.exec(body)?.[1]?.trim() ?? '';
    if (/^true$/i.test(String(fields['disable-model-invocation'])))
      return hidden(name, description, 'model-invocation-disabled');
    return { ...loaded(name, description), ...(written === undefined && { fallback: 'no-description' }) };
  },
  fit: {
    unit: 'characters',
    // Its own two come last, so they take no room from others.
    builtIn: 0,
    limitFor: () => LISTING_CHARACTERS,
    isUsersFirst: false,
    loss: 'description',
    stopsAtFirstLoss: true,
    costOf: (entry) => (entry.loss ? 0 : elementOf(entry).length + 1),
  },
  render(entries) {
    const names = entries.filter(({ loss }) => loss).map(({ name }) => name);
    return [
      '<available_skills>',
      ...entries.filter(({ loss }) => !loss).map(elementOf),
      ...(names.length > 0 ? [`Additional skills available (invoke by name): ${names.join(', ')}`] : []),
      '</available_skills>',
    ].join('\n');
  },
};

function elementOf({ name, listed, isUsers }: CatalogEntry): string {
  return [
    '<skill>',
    `  <name>${escapeXml(name)}</name>`,
    `  <description>${escapeXml(listed).replaceAll('"', '&quot;')}</description>`,
    `  <location>${isUsers ? 'user' : 'project'}</location>`,
    '</skill>',
  ].join('\n');
}
