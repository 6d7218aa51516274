import fs from 'node:fs';
import { expect, test } from 'vitest';
import { baselineAt } from '../../../server/src/project/git/baseline';
import { RULE_GROUPS } from '../../../server/src/rules/all';
import { Checker } from '../../../server/src/rules/checker';
import { textAt } from '../../../server/src/base/source';
import { repository } from '../../support/repository';
import { routingTests } from '../../support/shop';
import { registryAt, skillFile } from '../../support/skills';

async function found(folder) {
  const registry = registryAt(folder);
  const baseline = await baselineAt(registry, 'HEAD');
  const checker = new Checker(registry, { baseline, rules: RULE_GROUPS['Changes since a git ref'] });
  const findings = registry.skills.flatMap((skill) => checker.checkSkill(skill));
  return findings.map((finding) => ({ ...finding, text: textAt(finding.source, finding.span) }));
}

const versioned = (version, more = '') =>
  skillFile(
    'pack',
    'Writes a packing list. Use when the user asks what to pack.',
    `version: ${version}\n${more}`,
  );
const committed = {
  'pack/SKILL.md': versioned('1.2.0'),
  'pack/CHANGELOG.md': '- First\n',
  'pack/a.txt': 'a\n',
};

test.each([
  ['a changed file', { 'pack/a.txt': 'b\n' }, ['changelog-not-updated', 'version-not-raised']],
  [
    'a lower version',
    { 'pack/SKILL.md': versioned('1.1.9'), 'pack/CHANGELOG.md': '- B\n' },
    ['version-not-raised'],
  ],
  ['a release', { 'pack/SKILL.md': versioned('1.10.0'), 'pack/CHANGELOG.md': '- B\n' }, []],
  ['new tests', { 'pack/tests/skilltest.yaml': routingTests(['Pack for Oslo']) }, []],
  ['other line ends', { 'pack/SKILL.md': versioned('1.2.0').replaceAll('\n', '\r\n') }, []],
  ['a new skill', { 'other/SKILL.md': versioned('1.0.0').replace('name: pack', 'name: other') }, []],
])('%s', async (_, edited, rules) => {
  expect((await found(repository(committed, edited))).map(({ rule }) => rule)).toEqual(rules);
});

test('a skill that only moved has not changed', async () => {
  const folder = repository(committed);
  fs.mkdirSync(`${folder}/skills`);
  fs.renameSync(`${folder}/pack`, `${folder}/skills/pack`);
  expect(await found(folder)).toEqual([]);
});

test('a breaking change points at the parameter and at its callers', async () => {
  const days = (type) => `parameters:\n  - { name: days, type: ${type}, description: How long }`;
  const folder = repository(
    {
      'pack/SKILL.md': versioned('1.0.0', days('string')),
      'trip/SKILL.md': skillFile('trip', 'Plans.', 'dependencies: [skill:pack]'),
    },
    { 'pack/SKILL.md': versioned('1.1.0', days('integer')) },
  );
  expect(await found(folder)).toMatchObject([
    {
      rule: 'breaking-contract-change',
      severity: 'warning',
      text: 'days',
      message: expect.stringContaining('"days" changed from string to integer'),
      related: [{ message: 'trip calls it here.' }],
    },
  ]);
});

test.each([
  [
    'a section',
    (entry, step) => skillFile('a', 'One.', '', `${step}\n\n## 更新日志\n\n- ${entry}\n`),
    '## 更新日志',
  ],
  ['a key', (entry, step) => skillFile('a', 'One.', `changelog: [${entry}]`, step), 'changelog'],
])('a changelog may be %s', async (_, file, text) => {
  const after = (entry) =>
    found(repository({ 'a/SKILL.md': file('First', 'Ask.') }, { 'a/SKILL.md': file(entry, 'Tell.') }));
  expect(await after('First')).toMatchObject([{ rule: 'changelog-not-updated', text }]);
  expect(await after('Second')).toEqual([]);
});
