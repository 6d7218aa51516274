import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { openProject } from '../../../server/src/api/project';
import { readLogs } from '../../../server/src/api/usage/read';
import { replayAgainst } from '../../../server/src/api/usage/replay';
import { commitAll } from '../../support/git';
import { at, CLAUDE, counts, pairs, setUp } from './support';

describe('traces', () => {
  it('reads numbers that are written as text', async () => {
    const { write, look } = setUp();
    const calls = ['40', '', 'n/a'].map((exec_latency) => ({
      skill_name: 'tea',
      exec_code: '0',
      exec_latency,
    }));
    const { versions } = await look({ logs: [write('trace', calls)] });
    expect(versions).toMatchObject([{ calls: 3, successRate: 1, latencyMs: { median: 40, p95: 40 } }]);
  });

  it('puts a pre-release before its release', async () => {
    const { write, look } = setUp();
    const calls = ['2.0.0', '2.0.0-rc.1'].map((version) => ({ skill_name: 'tea', version, exec_code: 0 }));
    const { versions } = await look({ logs: [write('trace', calls)] });
    expect(versions[1]).toMatchObject({ version: '2.0.0', change: { from: '2.0.0-rc.1' } });
  });

  it('counts a search and the call that follows as one use', async () => {
    const { write, look } = setUp();
    const session_snapshot = { id: 's' };
    const file = write('trace', [
      { query: 'A cup', skill_name: 'tea', session_snapshot },
      { skill_name: 'tea', exec_code: 0, session_snapshot },
      { skill_name: 'bread' },
      { skill_name: 'bread' },
      { query: 'Hello' },
    ]);
    const report = await look({ logs: [file] });
    expect(pairs(report)).toEqual([
      ['A cup', 'tea'],
      ['Hello', null],
    ]);
    expect(counts(report)).toEqual({ tea: [1, 0], bread: [2, 0] });
  });

  it.each([
    [10, 4, 0, { successRate: false, latency: false }],
    [10, 5, 9, { successRate: true, latency: true }],
    [3000, 3, 0, { successRate: false, latency: false }],
    [3000, 30, 0, { successRate: true, latency: false }],
  ])(
    'compares versions over %i calls, with %i failures and %i ms more',
    async (length, failed, slower, change) => {
      const { write, look } = setUp();
      const calls = (version, failures, more) =>
        Array.from({ length }, (_, n) => ({
          skill_name: 'tea',
          version,
          exec_code: n < failures ? 'timeout' : 0,
          exec_latency: (n % 5) + more,
        }));
      const { versions } = await look({
        logs: [write('trace', [...calls('1.10.0', failed, slower), ...calls('1.9.0', 0, 0)])],
      });
      expect(versions).toMatchObject([
        { version: '1.9.0', successRate: 1, latencyMs: { median: 2, p95: 4 } },
        { version: '1.10.0', errors: { timeout: failed }, change },
      ]);
    },
  );
});

it('counts other projects only when asked, and honours the start date', async () => {
  const { cwd, write, look, user } = setUp();
  write(CLAUDE, [user(1, 'Early'), user(5, 'Below', { cwd: `${cwd}/src` })]);
  const other = write('.claude/projects/q/b.jsonl', [user(9, 'Beside', { cwd: `${cwd}-2` })]);
  const queries = async (options) => (await look(options)).requests.map(({ query }) => query);
  expect(await queries({})).toEqual(['Early', 'Below']);
  expect(await queries({ all: true, since: new Date(at(5)) })).toEqual(['Below', 'Beside']);
  expect(await queries({ logs: [other] })).toEqual(['Beside']);
  await expect(look({ logs: [`${other}x`] })).rejects.toThrow('There is no log file');
});

it("counts an agent's log that names no folder only when asked", async () => {
  const { write, look, user } = setUp();
  const log = write(CLAUDE, [user(1, 'Somewhere', { cwd: undefined })]);
  expect(await look()).toMatchObject({ requests: [], read: { otherProjects: 1 } });
  for (const options of [{ all: true }, { logs: [path.dirname(log)] }])
    expect(pairs(await look(options))).toEqual([['Somewhere', null]]);
});

it('calls a skill unused only on the evidence of recent logs', async () => {
  const { write, look, user, tool } = setUp();
  expect(await look()).toMatchObject({ hasData: false, unused: undefined });
  write(CLAUDE, [user(1, 'A cup'), tool(2, 'Skill', { skill: 'tea' }), user(3, 'Hello')]);
  const { unused } = await look({ since: new Date(at(3)) });
  expect(unused).toMatchObject({ days: 9, skills: [{ name: 'bread' }] });
  expect(unused.skills[0].frees.find(({ host }) => host === 'claude-code').amount).toBeGreaterThan(46);
  expect((await look({ now: new Date('2026-06-01') })).unused).toBeUndefined();
});

it('reports a firm estimate for which nothing was loaded', async () => {
  const { write, look, user } = setUp();
  write(CLAUDE, [user(1, 'Brew some oolong tea'), user(2, 'Rename this variable')]);
  expect((await look()).misses).toMatchObject([{ skill: 'tea', evidence: 'estimate' }]);
});

it('replays the loss of a request whose skill is hidden from the model', async () => {
  const { cwd, home, write, user, tool } = setUp();
  write(CLAUDE, [user(1, 'Brew oolong'), tool(2, 'Skill', { skill: 'tea' })]);
  commitAll(cwd);
  const file = `${cwd}/.claude/skills/tea/SKILL.md`;
  fs.writeFileSync(
    file,
    fs.readFileSync(file, 'utf8').replace('name:', 'disable-model-invocation: true\nname:'),
  );
  const project = openProject([], { cwd });
  const { moves } = await replayAgainst(project, await readLogs(project, { home, now: new Date() }), 'HEAD');
  expect(moves).toEqual([{ query: 'Brew oolong', from: 'tea', to: null, effect: 'worse' }]);
});

it('charts uses in 30 steps that reach back to the first', async () => {
  const { write, look } = setUp();
  const days = ['2026-01-10', '2026-01-11', '2026-03-09', '2026-03-12', undefined];
  const logs = [
    write(
      'trace',
      days.map((time) => ({ skill_name: 'tea', time })),
    ),
  ];
  expect((await look({ logs })).timeline).toEqual({
    start: '2026-01-10',
    stepDays: 2,
    skills: [{ name: 'tea', uses: [2, ...Array(28).fill(0), 2] }],
  });
});

it('groups unserved requests, leaving out misses, small talk and lone ones', async () => {
  const { write, look, user } = setUp();
  const queries = [
    ...['Convert this invoice to a spreadsheet', 'go on', '把会议记录翻译成英文', 'Brew some oolong tea'],
    ...['Turn the March invoice into a spreadsheet', 'go on', '请翻译这份会议记录', 'Brew some oolong tea'],
    ...['Convert this invoice to a spreadsheet', 'Water the balcony tomatoes'],
  ];
  write(
    CLAUDE,
    queries.map((query, second) => user(second, query)),
  );
  expect((await look()).unserved).toEqual([
    { count: 3, queries: [queries[0], queries[4]] },
    { count: 2, queries: [queries[6], queries[2]] },
  ]);
});

it("compares the estimate only with an agent's own choices among known skills", async () => {
  const { write, look } = setUp();
  const log = write('trace', [
    { query: 'Brew oolong', skill_name: 'tea' },
    { query: 'Bake sourdough', skill_name: 'tea' },
    { query: 'Something warm', skill_name: 'tea', exec_code: 0, session_snapshot: { id: 'a' } },
    { query: 'Rename this variable' },
    { query: 'Steep tea' },
    { query: 'Fill in a form', skill_name: 'forms' },
    { query: 'Bake bread', skill_name: 'bread', exec_code: null, session_snapshot: { id: 'b' } },
  ]);
  expect((await look({ logs: [log] })).agreement).toEqual({
    withSkill: { requests: 3, agreed: 1 },
    withoutSkill: { requests: 2, agreed: 1 },
  });
});
