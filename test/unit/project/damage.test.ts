import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Registry } from '../../../server/src/project/registry';
import { Checker } from '../../../server/src/rules/checker';
import { casesOf, gapCases } from '../../../server/src/project/tests/find';
import { refused } from '../../../server/src/base/disk';
import { MemoryWorkspace } from '../../../server/src/base/memory';
import { isInside, selfAndParents } from '../../../server/src/base/paths';
import { DEPOT } from '../../support/depot';
import { ROOT } from '../../support/skills';

/** Permissions do not bind root, so they are modelled: `denied` is a file or folder that cannot be opened. */
class GuardedWorkspace extends MemoryWorkspace {
  denied;

  read(path) {
    return this.isClosed(path) && super.read(path) ? refused(path, 'unreadable') : super.read(path);
  }

  list(folder) {
    return this.isClosed(folder) ? [] : super.list(folder);
  }

  isClosed(path) {
    return this.denied !== undefined && isInside(this.denied, path);
  }
}

function survey({ file = undefined, content = undefined, denied = undefined } = {}) {
  const workspace = new GuardedWorkspace();
  for (const [name, text] of Object.entries(DEPOT))
    workspace.write(`${ROOT}/${name}`, name === file ? content : text);
  workspace.denied = denied;
  const registry = Registry.load(workspace, [{ path: ROOT, boundary: ROOT, scope: 'project' }]);
  const checker = new Checker(registry);
  const listed = registry.skills.flatMap((skill) => casesOf(registry, skill));
  const cases = [...listed, ...gapCases(registry, listed)];
  const findings = checker.checkAll();
  return {
    skills: registry.skills.map((skill) => skill.file),
    files: cases.filter(({ kind }) => kind !== 'broken').map((testCase) => testCase.file),
    broken: cases.filter(({ kind }) => kind === 'broken'),
    findings: findings.filter(({ severity }) => severity !== 'info').map(({ message }) => message),
  };
}

const whole = survey();
const FILES = Object.keys(DEPOT);

function expectNothingLostInSilence(damage) {
  const { skills, files, broken, findings } = survey(damage);
  if (skills.length === whole.skills.length && files.length === whole.files.length) return false;
  expect(findings, `check, after ${JSON.stringify(damage)}`).not.toEqual([]);
  expect(broken, `test, after ${JSON.stringify(damage)}`).not.toEqual([]);
  return true;
}

it('starts from a project that passes', () => {
  expect(whole).toMatchObject({ broken: [], findings: [] });
  expect([whole.skills.length, whole.files.length]).toEqual([2, 13]);
});

it.each(FILES)('loses nothing in silence when %s is in another encoding, or empty', (file) => {
  const utf16 = Buffer.from(`\uFEFF${DEPOT[file]}`, 'utf16le');
  for (const content of [utf16, Buffer.from(utf16).swap16(), utf16.subarray(2), ''])
    expect(expectNothingLostInSilence({ file, content })).toBe(true);
  expectNothingLostInSilence({ file, content: Buffer.from(DEPOT[file], 'latin1') });
});

it('loses nothing in silence when any file or folder cannot be opened', () => {
  const paths = new Set(FILES.flatMap((file) => [...selfAndParents(`${ROOT}/${file}`)]));
  for (const denied of paths) if (denied !== '/') expect(expectNothingLostInSilence({ denied })).toBe(true);
});

it('loses nothing in silence when a file is cut off', () => {
  const cut = fc
    .constantFrom(...FILES)
    .chain((file) => fc.nat(DEPOT[file].length).map((end) => ({ file, content: DEPOT[file].slice(0, end) })));
  const property = fc.property(cut, (damage) => {
    const { skills, files, findings } = survey(damage);
    // What is left may be a sound, shorter file, which nothing can tell from one that was written so.
    const isShorter = damage.file.endsWith('.yaml') && files.includes(`${ROOT}/${damage.file}`);
    if (isShorter) return;
    if (!damage.file.endsWith('SKILL.md')) return void expectNothingLostInSilence(damage);
    expect(skills).toEqual(whole.skills);
    if (files.length < whole.files.length) expect(findings).not.toEqual([]);
  });
  fc.assert(property, { numRuns: Number(process.env.PROPERTY_RUNS ?? 200) });
});

it('loses nothing in silence when a key is misspelt or a quote is missing', () => {
  const slips = [
    (key, at) => key.slice(0, at) + key.slice(at + 1),
    (key, at) => key.slice(0, at + 1) + key.slice(at),
    (key, at) => key.slice(0, at) + key.charAt(at + 1) + key.charAt(at) + key.slice(at + 2),
  ];
  const places = FILES.flatMap((file) =>
    [...DEPOT[file].matchAll(/\w+(?="?:\s)|"/g)].map(({ 0: written, index }) => ({ file, written, index })),
  );
  const property = fc.property(
    fc.constantFrom(...places),
    fc.constantFrom(...slips),
    fc.nat(30),
    ({ file, written, index }, slip, at) => {
      const text = DEPOT[file];
      const content =
        text.slice(0, index) + slip(written, at % written.length) + text.slice(index + written.length);
      expectNothingLostInSilence({ file, content });
    },
  );
  fc.assert(property, { numRuns: Number(process.env.PROPERTY_RUNS ?? 200) });
});
