import type { CatalogEntry } from './profile';

export function escapeXml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function oneLine(text: string): string {
  // Most text has only lone spaces, and replacing each of them is slow.
  return (/[^ -~]| {2}/.test(text) ? text.replace(/\p{White_Space}+/gu, ' ') : text).trim();
}

/** The shape that the standard suggests. `listed` is already escaped by the hosts that escape. */
export function renderAvailableSkills(entries: readonly CatalogEntry[]): string {
  const skills = entries.flatMap(({ name, listed, location }) => [
    '  <skill>',
    `    <name>${name}</name>`,
    `    <description>${listed}</description>`,
    `    <location>${location}</location>`,
    '  </skill>',
  ]);
  return ['<available_skills>', ...skills, '</available_skills>'].join('\n');
}

export function renderBullets(entries: readonly CatalogEntry[]): string {
  return entries.map(bulletOf).join('\n');
}

export function bulletOf({ name, alias, listed }: Pick<CatalogEntry, 'name' | 'alias' | 'listed'>): string {
  return `- ${name}${alias ? ` (${alias})` : ''}${listed && `: ${listed}`}`;
}

/** Codex shortens paths by a table of the folders that hold the skills. */
export function renderCodexListing(entries: readonly CatalogEntry[]): string {
  const roots = [...new Set(entries.map(rootOf))];
  const numbers = new Map(roots.map((root, number) => [root, number]));
  return [
    '### Skill roots',
    ...roots.map((root, number) => `- \`r${number}\` = \`${root.slice(0, -1) || '.'}\``),
    '### Available skills',
    ...entries.map((entry) => codexLineOf(entry, numbers.get(rootOf(entry)))),
  ].join('\n');
}

export function codexLineOf(entry: CatalogEntry, rootNumber = 0): string {
  return `- ${entry.name}: (file: r${rootNumber}/${entry.location.slice(rootOf(entry).length)})`;
}

/** With its final slash. */
function rootOf({ location }: CatalogEntry): string {
  const skills = `/${location}`.lastIndexOf('/skills/');
  const end =
    skills < 0 ? location.lastIndexOf('/', location.lastIndexOf('/') - 1) + 1 : skills + 'skills/'.length;
  return location.slice(0, end);
}
