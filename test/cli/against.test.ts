import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { skilldesk } from '../support/cli';
import { git } from '../support/git';
import { stubbedModel } from '../support/model';
import { fail, routeTo } from '../support/model-stub';
import { repository } from '../support/repository';
import { FILE, REFUND_QUERIES, routeByWords, routingTests, SHARP, SHOP, shopSkill } from '../support/shop';
import { folderOf, skillFile, writeTree } from '../support/skills';
import { IS_WINE } from '../support/wine';

const withGit = test.skipIf(IS_WINE);
const TESTS = { 'skills/shop-help/tests/skilltest.yaml': routingTests(REFUND_QUERIES.slice(0, 2)) };
const SHARPENED = { [FILE]: shopSkill('shop-help', SHARP) };

async function compare(folder, against, more = [], env = {}) {
  const { stdout, exitCode } = await skilldesk(
    folder,
    ['test', '--against', against, '--format', 'json', ...more],
    env,
  );
  return { exitCode, ...JSON.parse(stdout).comparison };
}

describe('test --against', () => {
  withGit("reports the gain on today's cases, and leaves the checkout alone", async () => {
    const folder = repository(SHOP, { ...SHARPENED, ...TESTS });
    const status = git(folder, 'status', '--porcelain');
    const { flags } = (await stubbedModel(routeByWords)).stub;
    const { stdout, exitCode } = await skilldesk(`${folder}/skills`, ['test', '--against', 'HEAD', ...flags]);
    expect(stdout).toContain('0 regressed, 2 fixed');
    expect(stdout).toContain('cases passed: 0 → 2');
    expect(exitCode).toBe(0);
    expect(git(folder, 'status', '--porcelain')).toBe(status);
  });

  withGit('only a regression gives exit 1, not a case that failed before too', async () => {
    const { flags } = (await stubbedModel(routeByWords)).stub;
    expect(await compare(repository({ ...SHOP, ...TESTS }), 'main', flags)).toMatchObject({
      exitCode: 0,
      counts: { unchanged: 2 },
    });
    expect(await compare(repository({ ...SHOP, ...SHARPENED, ...TESTS }, SHOP), 'main', flags)).toMatchObject(
      {
        exitCode: 1,
        counts: { regressed: 2 },
        cases: [
          { file: 'skills/shop-help/tests/skilltest.yaml', before: { right: 3 }, after: { right: 0 } },
          {},
        ],
      },
    );
  });

  withGit.each([
    ['HEAD', 'skills/socks'],
    ['HEAD', 'skills/socks/tests'],
    ['before.json', 'skills/socks'],
    ['before.json', 'skills/socks/tests'],
  ])('against %s, names the cases that went with %s', async (against, deleted) => {
    const folder = repository({
      ...SHOP,
      ...TESTS,
      'skills/socks/SKILL.md': shopSkill('socks', 'Sorts socks.'),
      'skills/socks/tests/skilltest.yaml': routingTests(['Sort my socks', 'Sort these socks']),
    });
    if (against !== 'HEAD') await skilldesk(folder, ['test', '--json', against]);
    fs.rmSync(`${folder}/${deleted}`, { recursive: true });
    const { stdout, exitCode } = await skilldesk(folder, ['test', '--against', against]);
    expect(stdout).toMatch(/socks: the skill or its tests are gone, so 2 cases did not run[^]*, 2 removed/);
    expect(exitCode).toBe(0);
  });

  withGit('a renamed skill keeps its history, and a new one has none', async () => {
    const folder = repository(
      { ...SHOP, ...SHARPENED, ...TESTS },
      {
        [FILE]: shopSkill('refunds', SHARP),
        'skills/fresh/SKILL.md': shopSkill('fresh', 'Sorts socks.'),
        'skills/fresh/tests/skilltest.yaml': routingTests(['Water my plants']),
      },
    );
    const { exitCode, counts, metrics, removed } = await compare(folder, 'HEAD');
    expect(removed).toBeUndefined();
    expect({ exitCode, ...counts }).toMatchObject({ exitCode: 0, unchanged: 2, new: 1 });
    expect(metrics).toContainEqual({ name: 'recall', before: 1, after: 1, isNoise: false });
  });

  withGit("runs the ref's scripts in a copy, with today's fixtures and installed modules", async () => {
    const script = (operator) =>
      `const n = Number(require('fs').readFileSync('tests/n.txt', 'utf8'));
       console.log(JSON.stringify({ status: 'ok', n: n ${operator} require('factor') + require('../lib') }));`;
    const folder = repository(
      {
        '.gitignore': 'node_modules\n',
        'node_modules/factor/index.js': 'module.exports = 3;',
        'lib.js': 'module.exports = 1;',
        'triple/SKILL.md': skillFile('triple', 'Triples a number.'),
        'triple/main.js': script('*'),
      },
      {
        'triple/main.js': script('+'),
        'triple/tests/n.txt': '5',
        'triple/tests/skilltest.yaml': 'run:\n  - { name: five, input: {}, output: { n: 16 } }\n',
      },
    );
    const temporary = folderOf({});
    const comparison = await compare(folder, 'HEAD', [], { TMPDIR: temporary, TEMP: temporary });
    expect(comparison).toMatchObject({ exitCode: 1, cases: [{ name: 'five', change: 'regressed' }] });
    expect(fs.readdirSync(temporary)).toEqual([]);
    expect(fs.existsSync(`${folder}/node_modules/factor/index.js`)).toBe(true);
  });

  test('a saved run is the baseline for another model: noise passes, and no answer is exit 2', async () => {
    const folder = folderOf({ ...SHOP, ...SHARPENED, ...TESTS });
    const { stub } = await stubbedModel(routeByWords);
    const saved = await skilldesk(folder, ['test', '--format', 'json', ...stub.flags]);
    writeTree(folder, { 'run.json': `\uFEFF${saved.stdout.replaceAll('\n', '\r\n')}` });

    let asked = 0;
    stub.script = (request) =>
      request.last === REFUND_QUERIES[0] && asked++ < 2 ? routeTo(request, 'none') : routeByWords(request);
    expect(await compare(folder, 'run.json', [...stub.flags, '--model', 'unsteady'])).toMatchObject({
      exitCode: 0,
      engines: { before: 'stub', after: 'unsteady' },
      counts: { noise: 1, unchanged: 1 },
    });
    stub.script = () => fail(401);
    expect(await compare(folder, 'run.json', [...stub.flags, '--model', 'locked'])).toMatchObject({
      exitCode: 2,
      counts: { unmeasured: 2, regressed: 0 },
    });
  });

  test('a case that another model fails is not a regression, and not green', async () => {
    const folder = folderOf({ ...SHOP, ...SHARPENED, ...TESTS });
    const { stub } = await stubbedModel(routeByWords);
    const saved = await skilldesk(folder, ['test', '--json', 'run.json', ...stub.flags]);
    expect([saved.exitCode, saved.stdout]).toEqual([0, expect.stringMatching(/Cases +2 passed/)]);
    stub.script = (request) => routeTo(request, 'none');
    const flags = ['--against', 'run.json', ...stub.flags, '--model', 'weak'];
    const { stdout, stderr, exitCode } = await skilldesk(folder, ['test', ...flags]);
    expect(stdout).toMatch(/Cases +2 failed/);
    expect(stdout).toContain('The runs were set up differently: model stub → weak.');
    expect(stdout).toContain('0 regressed, 0 fixed, 2 not measured');
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('2 may have regressed')]);
  });

  withGit('a case that was skipped on both sides is not unchanged, and standard error says so', async () => {
    const folder = repository({
      'a/SKILL.md': skillFile('a', 'Adds.'),
      'a/main.js': '',
      'a/tests/skilltest.yaml': 'run:\n  - { name: adds, input: {} }\n',
    });
    const { stdout, stderr, exitCode } = await skilldesk(folder, [
      'test',
      '--against',
      'HEAD',
      '--no-scripts',
    ]);
    expect(stdout).toMatch(/0 regressed, 0 fixed, 1 not measured$/);
    expect([exitCode, stderr]).toEqual([
      0,
      expect.stringContaining('1 case could not be compared with HEAD'),
    ]);
  });

  withGit.each([
    ['nowhere', 'There is no commit "nowhere"'],
    ['missing.json', 'could not be opened'],
    ['other.json', 'is not a test run'],
  ])('%s is bad usage', async (against, message) => {
    const folder = repository({ ...SHOP, ...TESTS, 'other.json': '{}' });
    const { stderr, exitCode } = await skilldesk(folder, ['test', '--against', against]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

withGit('check --against warns of a version that stayed', async () => {
  const versioned = (body) => ({
    'pack/SKILL.md': skillFile('pack', 'Use when packing.', 'version: 1.0.0', body),
  });
  const folder = repository(versioned('Ask where to.'), versioned('Ask how long.'));
  const { stdout, exitCode } = await skilldesk(folder, ['check', '--against', 'HEAD']);
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('version-not-raised')]);
});
