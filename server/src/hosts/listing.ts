import type { CatalogEntry } from './profile';

export function escapeXml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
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
