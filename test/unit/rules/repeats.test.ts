import { describe, expect, test } from 'vitest';
import { check as checkProject } from '../../../server/src/api/check';
import { textAt } from '../../../server/src/base/source';
import { Checker } from '../../../server/src/rules/checker';
import { projectOf, registryOf, skillFile } from '../../support/skills';
import { check, DESCRIPTION, FILE, sound } from './support';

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

async function reported(id, files) {
  const registry = registryOf(files);
  const { findings } = await checkProject(projectOf(registry));
  return findings.filter(({ rule }) => rule === id);
}

test('a report warns of a pair once', async () => {
  const overlaps = await reported('description-overlap', {
    [FILE]: sound(),
    'sow/SKILL.md': skillFile('sow', DESCRIPTION),
  });
  expect(overlaps.map(({ severity }) => severity)).toEqual(['warning', 'info']);
});

test('a dead link in copies of a guide is one warning, and hides no other', async () => {
  const guided = (name, more = '') => ({
    [`${name}/SKILL.md`]: `${skillFile(name, DESCRIPTION)}\nRead [the guide](guide.md).\n`,
    [`${name}/guide.md`]: `See [tools](tools.md).\n${more}`,
  });
  const files = { ...guided('a'), ...guided('b'), ...guided('c', 'And [seeds](seeds.md).\n') };
  expect(await reported('broken-link', files)).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('once elsewhere'), related: [{}] },
    { severity: 'info' },
    { severity: 'warning' },
  ]);
});

test.each([
  ['../shared/tools.md', ['warning', 'info']],
  ['tools.md', ['warning', 'warning']],
])('two skills that lack %s get %j', async (path, expected) => {
  const skills = ['a', 'b'].map((name) => [
    `skills/${name}/SKILL.md`,
    `${skillFile(name, DESCRIPTION)}\nRead [this](${path}).\n`,
  ]);
  const findings = await reported('broken-reference', Object.fromEntries(skills));
  expect(findings.map(({ severity }) => severity)).toEqual(expected);
});

test('dead calls in one file make one finding, and a misspelt one its own', () => {
  const body = 'Run /garden:weed, /garden:mulch, /garden:weed and /garden:plan-bde now.';
  const files = {
    '.claude-plugin/plugin.json': '{"name": "garden"}',
    [`skills/${FILE}`]: `${sound()}\n${body}\n`,
  };
  expect(check(files).map(({ text, related }) => [text, related.length])).toEqual([
    ['garden:weed', 2],
    ['garden:plan-bde', 0],
  ]);
});

test.each([
  ['name-mismatch', (n) => [`skills/bed${n}/SKILL.md`, skillFile(`plot${n}`, DESCRIPTION)], 5],
  ['duplicate-name', (n) => [`skills/bed${n}/SKILL.md`, skillFile('bed', `${DESCRIPTION} ${n}`)], 1],
  [
    'description-too-long',
    (n) => [`skills/bed${n}/SKILL.md`, skillFile(`bed${n}`, DESCRIPTION.repeat(20))],
    7,
  ],
])(
  'a report of seven skills with %s warns of each cause, and keeps the repeats as info',
  async (rule, skill, warnings) => {
    const findings = await reported(rule, Object.fromEntries(Array.from({ length: 7 }, (_, n) => skill(n))));
    expect(findings).toHaveLength(7);
    expect(findings.filter(({ severity }) => severity === 'warning')).toHaveLength(warnings);
  },
);

test('a mistake repeated in test files is one warning, and hides no other', async () => {
  const tested = (name, key) => ({
    [`${name}/SKILL.md`]: skillFile(name, DESCRIPTION),
    [`${name}/tests/skilltest.yaml`]: `routing:\n  - query: Sow peas\n    ${key}: none\n`,
  });
  const files = { ...tested('a', 'expcet'), ...tested('b', 'expcet'), ...tested('c', 'exepct') };
  const found = await reported('invalid-test', files);
  expect(found.map(({ severity }) => severity)).toEqual(['warning', 'info', 'warning']);
});
