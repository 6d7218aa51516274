import type { Entry } from './profile';

export function escapeXml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function oneLine(text: string): string {
  return text.replace(/\p{White_Space}+/gu, ' ').trim();
}

/** The shape that the standard suggests. `listed` is already escaped by the hosts that escape. */
export function renderAvailableSkills(entries: readonly Entry[]): string {
  const skills = entries.flatMap(({ name, listed, location }) => [
    '  <skill>',
    `    <name>${name}</name>`,
    `    <description>${listed}</description>`,
    `    <location>${location}</location>`,
    '  </skill>',
  ]);
  return ['<available_skills>', ...skills, '</available_skills>'].join('\n');
}

export function renderBullets(entries: readonly Entry[]): string {
  return entries.map(bulletOf).join('\n');
}

export function bulletOf({ name, alias, listed }: Entry): string {
  return `- ${name}${alias ? ` (${alias})` : ''}${listed && `: ${listed}`}`;
}

export function losing(entry: Entry, loss: Entry['loss']): Entry {
  return { ...entry, listed: '', loss };
}
