import { bulletOf, losing, oneLine, renderBullets } from '../listing';
import { hidden, loaded } from '../loading';
import { agreedFrontmatter } from '../parsers/agreed';
import type { Entry, Fitting, HostProfile } from '../profile';

const MAX_DESCRIPTION = 1536;
const BUILT_IN_CHARACTERS = 6400;

export const claudeCode: HostProfile = {
  id: 'claude-code',
  label: 'Claude Code',
  version: '2.1.358',
  isMeasured: true,
  search: {
    projectFolders: ['.claude/skills'],
    userFolders: ['.claude/skills'],
    minDepth: 1,
    maxDepth: 1,
    skipsHiddenFolders: false,
  },
  precedence: 'user',
  descriptionLimit: { max: MAX_DESCRIPTION, unit: 'utf16-units', beyond: 'cut' },
  activationTool: { name: 'Skill', parameter: 'skill' },
  listsDescriptions: true,
  load(skill) {
    const fields = agreedFrontmatter(skill)?.fields ?? {};
    const description = typeof fields.description === 'string' ? oneLine(fields.description) : '';
    if (fields['disable-model-invocation'] === true)
      return hidden(skill.folderName, description, 'model-invocation-disabled');
    const isCut = description.length > MAX_DESCRIPTION;
    const offered = isCut ? `${description.slice(0, MAX_DESCRIPTION - 1)}…` : description;
    return loaded(skill.folderName, description, offered, isCut);
  },
  fit,
  render: renderBullets,
};

/** Every name stays; descriptions are dealt out in order while they fit. */
function fit(entries: readonly Entry[], contextTokens: number): Fitting {
  const limit = Math.floor((contextTokens * 4) / 100);
  const costOf = (entry: Entry): number => entry.listed.length + 2;
  const needed = entries.reduce((sum, entry) => sum + bulletOf(entry).length + 1, 0);
  const budget = { unit: 'characters', limit, builtIn: BUILT_IN_CHARACTERS, needed } as const;
  let room = limit - BUILT_IN_CHARACTERS - needed + entries.reduce((sum, entry) => sum + costOf(entry), 0);
  const fitted = entries.map((entry) => {
    if (costOf(entry) > room) return losing(entry, 'description');
    room -= costOf(entry);
    return entry;
  });
  return { entries: fitted, budget };
}
