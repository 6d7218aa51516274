import { describe, expect, onTestFinished, test } from 'vitest';
import { BOM } from '../../../server/src/base/source';
import { parseData } from '../../../server/src/formats/parse';
import { HOSTS } from '../../../server/src/hosts/profiles';
import { Checker } from '../../../server/src/rules/checker';
import { registryOf, ROOT } from '../../support/skills';
import { check, FILE, frontmatter, sound } from './support';

describe('a host that was added after the first release', () => {
  const withBom = { [FILE]: BOM + sound() };
  const markLate = (host) => {
    Object.assign(HOSTS[host], { isLateAddition: true });
    onTestFinished(() => void Object.assign(HOSTS[host], { isLateAddition: undefined }));
  };

  test.each([
    ['warns about what only it drops', withBom, undefined, ['warning byte-order-mark']],
    [
      'gives an error when the configuration names it',
      { ...withBom, 'skilldesk.yaml': 'hosts: [codex]' },
      undefined,
      ['error byte-order-mark'],
    ],
    ['gives an error when an option names it', withBom, { hosts: ['codex'] }, ['error byte-order-mark']],
    [
      'leaves the errors of other hosts',
      frontmatter('name: plan-bed'),
      undefined,
      ['error missing-description'],
    ],
  ])('%s', (_, files, options, expected) => {
    markLate('codex');
    expect(check(files, options).map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(expected);
  });

  test("never brings another host's errors into its own folder", () => {
    markLate('gemini-cli');
    const findings = check({ [`.gemini/skills/${FILE}`]: BOM + frontmatter('name: plan-bed') });
    expect(findings.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([
      'This skill has no description. Gemini CLI drops this skill. Say what it does and when to use it.',
    ]);
  });
});

test("a file that belongs to a skill is checked at that skill's levels", () => {
  const registry = registryOf({
    [FILE]: sound(),
    'plan-bed/beds.yaml': 'a: 1\na: 2\n',
    'skilldesk.yaml': 'skills:\n  plan-bed:\n    rules:\n      repeated-key: info\n',
  });
  const [skill] = registry.skills;
  const source = registry.workspace.read(`${ROOT}/plan-bed/beds.yaml`);
  const file = { kind: 'data', source, document: parseData(source), config: registry.configOf(skill) };
  const levels = (one) => new Checker(registry).checkFile(one).map(({ severity }) => severity);
  expect([levels(file), levels({ ...file, skill })]).toEqual([['warning'], ['info']]);
});
