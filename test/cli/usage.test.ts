import { expect, it, onTestFinished } from 'vitest';
import { skilldesk } from '../support/cli';
import { commitAll } from '../support/git';
import { claudeLog, homeAt } from '../support/logs';
import { httpServer } from '../support/mcp';
import { stubbedModel } from '../support/model';
import { fail, routeTo } from '../support/model-stub';
import { echoSkill } from '../support/served';
import { folderOf, skillFile, writeTree } from '../support/skills';
import { IS_WINE } from '../support/wine';

const SECRET = `ghp_${'a1B2'.repeat(9)}`;

function setUp() {
  const cwd = folderOf({
    'skills/tea/SKILL.md': skillFile('tea', 'Brews oolong. Use when asked to steep leaves.'),
    'skills/bread/SKILL.md': skillFile('bread', 'Bakes sourdough. Use when asked for a loaf.'),
    'skills/jam/SKILL.md': skillFile('jam', 'Boils berries. Use when asked for preserves.'),
  });
  const home = folderOf({
    '.claude/projects/a/1.jsonl': claudeLog(cwd, [
      ['Brew oolong', 'tea', 2],
      ['Knead a baguette'],
      ['/bread'],
      [`Rotate the deploy key ${SECRET}`],
      ['Rotate the staging deploy key'],
    ]),
    '.claude/projects/b/2.jsonl': claudeLog('/elsewhere', [['Boil berries', 'jam']]),
  });
  const usage = (flags: string[] = [], env = {}) =>
    skilldesk(cwd, ['usage', ...flags], { ...homeAt(home), ...env });
  const json = async (flags: string[] = [], env = {}) =>
    JSON.parse((await usage([...flags, '--format', 'json'], env)).stdout);
  return { cwd, usage, json };
}

it("reports this project's conversations, and all only when asked", async () => {
  const { usage, json } = setUp();
  const { stdout, exitCode } = await usage();
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^tea +1 +0 +\d{4}-\d\d-\d\d +·+█·+$/m);
  expect(stdout).toMatch(/^Unused in .*\n {2}jam: retiring it frees \d+ characters in Claude Code/m);
  expect(stdout).toContain('bread: "Knead a baguette" (the user called it by name right after)');
  expect(stdout).toContain('2 times: "Rotate the staging deploy key"\n    "Rotate the deploy key ***"');
  expect(stdout).toContain('estimate: 1 of 1 where the agent chose a skill, 3 of 3 where it chose none');

  const { skills, requests } = await json(['--all', '--since', '1d']);
  expect(skills).toEqual([
    { name: 'bread', chosen: 0, typed: 1, lastUsed: expect.any(String) },
    { name: 'jam', chosen: 1, typed: 0, lastUsed: expect.any(String) },
    { name: 'tea', chosen: 0, typed: 0, lastUsed: null },
  ]);
  expect(requests[0]).toMatchObject({ query: 'Knead a baguette', skill: null, host: 'claude-code' });
});

it('names the cause when its only log is UTF-16', async () => {
  const home = folderOf({ '.claude/projects/a/1.jsonl': Buffer.from('\uFEFF{}\n', 'utf16le') });
  const { stdout } = await setUp().usage([], homeAt(home));
  expect(stdout).toContain('It is UTF-16');
  expect(stdout).not.toContain('were found');
});

it('says "no data" without logs, and refuses what it cannot use', async () => {
  const { usage } = setUp();
  const empty = await usage([], homeAt(folderOf({ 'empty.txt': '' })));
  expect([empty.exitCode, empty.stdout]).toEqual([0, expect.stringMatching(/^No data[^\n]*$/)]);
  for (const [flags, message] of [
    [['--since', '2026-02-30'], 'Give a date'],
    [['--logs', 'gone.jsonl'], 'There is no log file'],
    [['--against', 'HEAD'], 'not in a git repository'],
    [['--ask-model'], 'No model is chosen'],
  ])
    expect(await usage(flags)).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
});

it.skipIf(IS_WINE)('replays the requests against a git ref', async () => {
  const { cwd, usage, json } = setUp();
  commitAll(cwd);
  expect((await usage(['--against', 'HEAD'])).stdout).toContain('0 of 4 different requests moved since HEAD');
  writeTree(cwd, {
    'skills/tea/SKILL.md': skillFile('tea', 'Pours a cup. Use when thirsty.'),
    'skills/bread/SKILL.md': skillFile('bread', 'Kneads a baguette. Use when asked for a loaf.'),
  });
  expect((await json(['--against', 'HEAD'])).replay.moves).toEqual([
    { query: 'Brew oolong', from: 'tea', to: null, effect: 'worse' },
    { query: 'Knead a baguette', from: null, to: 'bread', effect: 'better' },
  ]);
});

it('sends masked requests to the model only with --ask-model', async () => {
  const { json } = setUp();
  const { stub } = await stubbedModel((request) =>
    routeTo(request, /Rotate/.test(request.last) ? 'none' : 'tea'),
  );
  expect(await json(stub.flags)).not.toHaveProperty('modelAgreement');
  expect(stub.requests).toEqual([]);
  expect((await json(['--ask-model', ...stub.flags])).modelAgreement).toMatchObject({
    withSkill: { requests: 1, agreed: 1 },
    withoutSkill: { requests: 3, agreed: 2 },
    failures: [],
  });
  expect(JSON.stringify(stub.requests)).toContain('deploy key ***');
  expect(JSON.stringify(stub.requests)).not.toContain(SECRET);
});

it('gives no figure for a model that refuses the key', async () => {
  const { stub } = await stubbedModel(() => fail(401));
  const { exitCode, stdout, stderr } = await setUp().usage(['--ask-model', ...stub.flags]);
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toMatch(/key/);
});

it('puts side by side two versions that were called through serve', async () => {
  const { cwd, usage, json } = setUp();
  writeTree(cwd, {
    ...echoSkill('pour', 'old'),
    ...echoSkill('pour', 'new', { folder: 'pour-next', version: '1.1.0' }),
    'pour-next/main.js': 'process.exit(3);\n',
    'skilldesk.yaml': 'skills:\n  pour: { shares: { 1.0.0: 50, 1.1.0: 50 } }\n',
  });
  const server = await httpServer(cwd, ['--trace', 'trace.jsonl']);
  onTestFinished(() => void server.stop());
  // A session's version follows from its random id.
  for (const called = new Set(); called.size < 2;) {
    const { call, client } = await server.connect();
    const { text } = await call('load_skill', { name: 'pour' });
    if (!called.has(text))
      for (let cups = 0; cups < 5; cups++) await call('run_skill', { name: 'pour', arguments: { cups } });
    called.add(text);
    await client.close();
  }
  await server.stop();

  const flags = ['--logs', 'trace.jsonl'];
  expect((await json(flags)).versions).toMatchObject([
    { name: 'pour', version: '1.0.0', calls: 5, successRate: 1, latencyMs: { median: expect.any(Number) } },
    { version: '1.1.0', calls: 5, successRate: 0, errors: { crashed: 5 }, change: { successRate: true } },
  ]);
  expect((await usage(flags)).stdout).toContain('pour 1.1.0 against 1.0.0: the success rate has changed');
});
