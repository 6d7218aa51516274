import { describe, expect, it } from 'vitest';
import { hasPytest, hasPython } from '../../support/python';
import { skillFile } from '../../support/skills';
import { tests } from './script-support';
import { registryOnDisk, resultsOf } from './support';

async function verdictsOf(files) {
  const results = await resultsOf(
    registryOnDisk({ 's/SKILL.md': skillFile('s', 'Does one thing.'), ...files }),
  );
  return results.map(({ status, message }) => `${status}: ${message}`);
}
const skillWith = (more) => ({ 's/SKILL.md': skillFile('s', 'Does one thing.', more) });
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

describe('a missing import', () => {
  const declared = { 'package.json': '{ "devDependencies": { "@acme/absent": "1" } }' };
  it.each([
    ['require("fss")', {}, /^failed.*Cannot find module 'fss'\n.*package\.json/],
    ['import("fss")', declared, /^failed.*Cannot find package 'fss'/],
    ['require("./gone")', {}, /^failed/],
    ['require("@acme/absent/part")', declared, /^errored.*Install it with npm/],
    ['import("@acme/absent")', declared, /^errored/],
    ['require("@acme/absent/prat")', { ...declared, 'node_modules/@acme/absent/index.js': '' }, /^failed/],
    ['require("half")', { 'node_modules/half/index.js': 'require("other-half")' }, /^errored.*"other-half"/],
    [`console.error("Cannot find module '@acme/absent'"); null.x`, declared, /^failed.*TypeError/],
  ])('in Node: %s beside %j', async (body, files, verdict) => {
    expect(await verdictsOf({ 's/main.js': body, ...tests('s', {}), ...files })).toEqual(matching(verdict));
  });

  it.skipIf(!hasPython()).each([
    ['import jsno', {}, /^failed.*No module named 'jsno'\n.*requirements\.txt/],
    ['import jsno', { 's/requirements.txt': 'absent  # "jsno"' }, /^failed/],
    ['import json.decodr', {}, /^failed/],
    [
      'import absent_lib',
      { 's/requirements.txt': 'Absent-Lib[all]>=2\r\n' },
      /^errored.*Install it with pip/,
    ],
    ['import absent', { 'pyproject.toml': '[project]\ndependencies = ["python-absent~=1.0"]' }, /^errored/],
    ['# /// script\n# dependencies = ["PyAbsent"]\n# ///\nimport absent', {}, /^errored/],
    ['import absent', skillWith('dependencies: ["absent>=1"]'), /^errored/],
    [
      'import absent',
      { 's/SKILL.md': `${skillFile('s', 'Does.')}\nRun \`pip install absent\`.` },
      /^errored/,
    ],
  ])('in Python: %j beside %j (skipped without it)', async (body, files, verdict) => {
    expect(await verdictsOf({ 's/main.py': body, ...tests('s', {}), ...files })).toEqual(matching(verdict));
  });

  it.skipIf(process.platform === 'win32').each([
    ['', /^failed.*127/],
    ['compatibility: Needs absent-tool.', /^errored.*"absent-tool" is missing/],
  ])('in a shell script, with %j', async (more, verdict) => {
    const files = { 's/main.sh': 'absent-tool', ...tests('s', {}), ...skillWith(more) };
    expect(await verdictsOf(files)).toEqual(matching(verdict));
  });
});

describe('unit tests in Node', () => {
  const file = (text) => ({
    's/tests/a.test.js': `const { describe, it, test } = require('node:test');\n${text}`,
  });
  it.each([
    ['process.exit(0)', /^failed.*exited before/],
    ['process.exit(3)', /^failed.*could not run/],
    ['require("fss")', /^failed.*'fss'/],
    ['require("absent")', /^errored.*Install it/],
    ['function (', /^failed.*SyntaxError/],
    ['exports.go = () => process.exit(0)', /^failed.*exited before/],
    ['exports.go = () => require("fss")', /^failed.*'fss'/],
    ['exports.go = () => require("absent")', /^errored.*Install it/],
    // Later versions wait for this until the time limit.
    ...(process.versions.node.startsWith('20.')
      ? [['exports.go = () => new Promise(() => {})', /^failed/]]
      : []),
    ['exports.go = () => {}', /^passed/],
  ])('of the module %j', async (module, verdict) => {
    const verdicts = await verdictsOf({
      's/lib.js': module,
      's/package.json': '{ "dependencies": { "absent": "1" } }',
      ...file("const lib = require('../lib');\ntest('a', () => lib.go());"),
    });
    expect(verdicts).toEqual(matching(verdict));
  });

  it.each([
    ['', [/^failed.*ran no test/]],
    ["if (false) {\ntest('a', () => {});\n}", [/^failed.*ran no test/]],
    [
      "for (const n of [1, 2]) test('n' + n, async () => { await new Promise((go) => setTimeout(go, 20)); if (n > 1) process.exit(0); });",
      [/^failed/],
    ],
    ["describe.skip('group', () => {\nit('a', () => {});\n});", [/^skipped/]],
    [
      "describe('group', () => {\nthrow new Error('early');\nit('a', () => {});\n});",
      [/^failed: early/, /^failed: early/],
    ],
    [
      "test('a', (t, done) => { require('child_process').fork('exit.js').on('exit', () => done()); });",
      [/^passed/],
    ],
  ])('in the file %j', async (text, verdicts) => {
    expect(await verdictsOf({ 's/exit.js': 'process.exit(0)', ...file(text) })).toEqual(
      matching(...verdicts),
    );
  });
});

describe.skipIf(!hasPytest())('unit tests in Python (skipped without pytest)', () => {
  it.each([
    ['import jsno', /^failed.*'jsno'/],
    ['import absent', /^errored.*"absent" is missing/],
    ['def (', /^failed.*SyntaxError/],
    ['import sys; sys.exit(0)', /^failed.*exited before/],
    ['import os; os._exit(0)', /^failed.*ran no test/],
    ['def go(): import jsno', /^failed.*'jsno'/],
    ['def go(): import absent', /^errored.*"absent" is missing/],
    ['import pytest\ndef go(): pytest.exit("enough", returncode=0)', /^failed.*exited before/],
    ['import pytest; pytest.importorskip("absent")', /^skipped/],
  ])('of the module %j', async (module, verdict) => {
    const verdicts = await verdictsOf({
      's/lib.py': module,
      's/requirements.txt': 'absent',
      's/tests/test_a.py': 'import lib\ndef test_a(): lib.go()',
    });
    expect(verdicts).toEqual(matching(verdict));
  });

  it.each([
    ['import pytest\n@pytest.fixture\ndef lib(): import jsno\ndef test_a(lib): pass', /^failed.*'jsno'/],
    ['__test__ = False\ndef test_a(): pass', /^failed.*ran no test/],
    ['def test_a(): pass\n)', /^errored.*SyntaxError/],
  ])('in the file %j', async (text, verdict) => {
    expect(await verdictsOf({ 's/tests/test_a.py': text })).toEqual(matching(verdict));
  });
});
