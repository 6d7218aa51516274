import type { Files } from './rule';

export const NAME = 'name: pack-list';
export const DESCRIPTION =
  'description: Writes a packing list for a trip. Use when the user asks what to pack.';

/** A project of one `SKILL.md` with these frontmatter lines, for a rule's examples. */
export function skillWith(frontmatter: readonly string[], body = '', folder = 'pack-list'): Files {
  return { [`${folder}/SKILL.md`]: ['---', ...frontmatter, '---', body && `\n${body}\n`].join('\n') };
}
