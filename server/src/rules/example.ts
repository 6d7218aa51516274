import type { ExampleFiles } from './rule';

// Pieces that the rules' examples are made of.

export const NAME = 'name: pack-list';
export const DESCRIPTION =
  'description: Writes a packing list for a trip. Use when the user asks what to pack.';

/** A project of one `SKILL.md` with these frontmatter lines. */
export function skillWith(frontmatter: readonly string[], body = '', folder = 'pack-list'): ExampleFiles {
  return { [`${folder}/SKILL.md`]: ['---', ...frontmatter, '---', body && `\n${body}\n`].join('\n') };
}

export function skillDescribed(description: string): ExampleFiles {
  return skillWith([NAME, `description: ${description}`]);
}

/** A valid skill with further frontmatter lines. */
export function skillPlus(...lines: string[]): ExampleFiles {
  return skillWith([NAME, DESCRIPTION, ...lines]);
}

/** A skill with a contract of one parameter, `days`, which has these lines. */
export function skillWithParameter(...lines: string[]): ExampleFiles {
  return skillPlus('parameters:', '  - name: days', ...lines.map((line) => `    ${line}`));
}

/** A second skill, `get-forecast`. */
export function forecastSkill(...lines: string[]): ExampleFiles {
  const description = 'description: Gives the forecast for a city. Use when the user asks about the weather.';
  return skillWith(['name: get-forecast', description, ...lines], '', 'get-forecast');
}

/** The valid skill as a composite one, with these lines under `steps`. */
export function skillWithSteps(...lines: string[]): ExampleFiles {
  return {
    ...skillPlus(),
    'pack-list/workflow.yaml': `steps:\n${lines.map((line) => `  ${line}\n`).join('')}`,
  };
}

export const VALID_SKILL_TEXT = ['---', NAME, DESCRIPTION, '---', ''].join('\n');
