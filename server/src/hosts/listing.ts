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
