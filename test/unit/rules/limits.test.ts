import { expect, it } from 'vitest';
import { skillFile } from '../../support/skills';
import { check } from './support';

const skill = (more, body?) => ({
  'plan-bed/SKILL.md': skillFile('plan-bed', 'Plans a garden bed. Use when asked what to plant.', more, body),
  'plan-bed/notes.md': '',
});

it.each([
  ['broken-reference', 2000, (count) => skill('', '[notes](notes.md)\n'.repeat(count))],
  ['command-substitution', 100, (count) => skill('', 'Type `hello!` there.\n\n'.repeat(count))],
  ['argument-substitution', 100, (count) => skill('', 'It costs $5.00.\n\n'.repeat(count))],
  ['hidden-character', 20, (count) => skill(`license: ${'a\u200B'.repeat(count)}`)],
  ['repeated-key', 100, (count) => skill('license: MIT\n'.repeat(count + 1))],
  [
    'value-breaks-schema',
    1000,
    (count) => skill(`parameters: { type: object, examples: [${Array(count).fill('{}').join()}] }`),
  ],
])('%s says when it passes its limit of %i', (id, limit, filesWith) => {
  const notes = (count) =>
    check(filesWith(count)).filter(({ rule, message }) => rule === id && message.includes(` ${limit} `));
  expect(notes(limit)).toEqual([]);
  expect(notes(limit + 1)).toHaveLength(1);
});
