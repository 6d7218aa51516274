import { describe, expect, test } from 'vitest';
import { textAt } from '../../../server/src/base/source';
import { Checker } from '../../../server/src/rules/checker';
import { registryOf, skillFile } from '../../support/skills';
import { DESCRIPTION } from './support';

const FOLDER = '.claude/skills/plan-bed';
const inBody = (text) => ({ [`${FOLDER}/SKILL.md`]: skillFile('plan-bed', DESCRIPTION, '', text) });
const inGuide = (text) => ({
  ...inBody('Read [the guide](references/guide.md).\n'),
  [`${FOLDER}/references/guide.md`]: `# Guide\n\n${text}`,
});
const times = (count) => Array.from({ length: count }, (_, at) => at + 1);

describe.each([
  ['broken-link', inGuide, (n) => `bed${n}.md`, (path) => `See [it](${path}).`],
  ['broken-reference', inBody, (n) => `references/bed${n}.md`, (path) => `See [it](${path}).`],
  ['install-path', inBody, (n) => `/home/jsmith/bed${n}.txt`, (path) => `Read ${path} first.`],
  ['argument-substitution', inBody, (n) => `$${n % 10}`, (price) => `A pot costs ${price} here.`],
  ['hidden-character', inBody, (n) => '\u200B'.repeat(n), (mark) => `Sow a${mark}b.`],
])('one finding of %s for several places', (id, filesOf, faultOf, lineOf) => {
  const checkerOf = (numbers, silenced = []) => {
    const lines = numbers.map(
      (n) => (silenced.includes(n) ? `<!-- skilldesk-ignore ${id} -->\n` : '') + lineOf(faultOf(n)),
    );
    return new Checker(registryOf(filesOf(`${lines.join('\n\n')}\n`)));
  };
  const placesIn = (checker, before?) =>
    checker
      .checkAll(undefined, before)
      .filter(({ rule }) => rule === id)
      .map((finding) => [finding, ...finding.related].map(({ source, span }) => textAt(source, span)));

  test('is silenced place by place', () => {
    expect(placesIn(checkerOf([1, 2, 3]))).toEqual([[1, 2, 3].map(faultOf)]);
    expect(placesIn(checkerOf([1, 2, 3], [1]))).toEqual([[2, 3].map(faultOf)]);
    expect(placesIn(checkerOf([1, 2, 3], [2]))).toEqual([[1, 3].map(faultOf)]);
    expect(placesIn(checkerOf([1, 2], [1, 2]))).toEqual([]);
  });

  test('is new only in its new places', () => {
    expect(placesIn(checkerOf([1, 3]), checkerOf([1, 2]))).toEqual([[faultOf(3)]]);
    expect(placesIn(checkerOf([2]), checkerOf([1, 2]))).toEqual([]);
    expect(placesIn(checkerOf(times(26)), checkerOf(times(25)))).toEqual([[faultOf(26)]]);
  });
});
