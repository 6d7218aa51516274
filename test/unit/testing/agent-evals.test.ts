import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { enginesOf } from '../../../server/src/engines/engines';
import { findProgram } from '../../../server/src/base/programs';
import { outcomeOfTrials } from '../../../server/src/testing/layers/agent-eval';
import { metricsOf } from '../../../server/src/testing/metrics';
import { reportPage } from '../../../server/src/testing/report/render';
import { countAgentRuns, countRequests } from '../../../server/src/testing/requests';
import { runCases } from '../../../server/src/testing/run';
import { parseRun, runAsJson } from '../../../server/src/testing/saved';
import { stubbedModel } from '../../support/model';
import { answer } from '../../support/model-stub';
import { folderOf, skillFile } from '../../support/skills';
import { workingAgent } from '../../support/working-agent';
import { allCases, registryOnDisk } from './support';

const WRITES = `if (hasSkill) {
  command('cat .agents/skills/notes/SKILL.md');
  command('node .agents/skills/notes/scripts/make.js', 'made');
  fs.writeFileSync('notes.md', '<b>Title</b>');
  fs.writeFileSync('chart.png', Buffer.from([137, 0, 1]));
}
say('Done.')`;
const BWRAP = findProgram('bwrap');
const CAN_CONFINE =
  BWRAP && spawnSync(BWRAP, ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true']).status === 0;
const FILE = { type: 'file_exists', path: '*.md' };

const notes = (evalCase, more = {}) => ({
  'notes/SKILL.md': skillFile('notes', 'Write notes.'),
  'notes/scripts/make.js': '',
  'notes/assets/logo.png': Buffer.from([137, 255, 0]),
  'notes/.env': 'PRIVATE',
  'notes/evals/files/talk.md': 'THE TALK',
  'notes/evals/evals.json': JSON.stringify({
    skill_name: 'notes',
    evals: [{ prompt: 'Write the notes.', ...evalCase }],
  }),
  ...more,
});

async function prepared(script: string, files, more = {}) {
  const bin = folderOf({});
  const agent = workingAgent(bin, script);
  vi.stubEnv('PATH', bin);
  vi.stubEnv('HOME', bin);
  vi.stubEnv('CODEX_HOME', bin);
  const { stub, engines } = await stubbedModel((request) => {
    const { files, expectation } = JSON.parse(request.last);
    const isMet = files.some(({ content }) => content.includes(expectation));
    return answer(request, { evidence: 'Seen.', verdict: isMet ? 'pass' : 'fail' });
  });
  const registry = registryOnDisk(files);
  const cases = allCases(registry).filter(({ kind }) => kind === 'eval');
  const options = {
    scripts: {},
    runs: 1,
    engines: { ...engines, evalAgents: [{ agent: 'codex' as const }] },
    ...more,
  };
  const run = () => runCases(registry, cases, options);
  return { ...agent, bin, stub, registry, cases, options, run, result: async () => (await run()).results[0] };
}

describe.runIf(process.platform === 'linux')('an eval in an agent', () => {
  it('is compared with and without the skill, in as many runs as were announced', async () => {
    const expectations = [FILE, { type: 'script_used', path: 'scripts/make.js' }, 'Title'];
    const { run, runs, stub, registry, cases, options } = await prepared(WRITES, notes({ expectations }), {
      runs: 3,
      alsoWithoutSkill: true,
    });
    const done = await run();
    expect([...countAgentRuns(cases, options)]).toEqual([['Codex', 6]]);
    expect([runs().length, stub.requests.length]).toEqual([6, countRequests(registry, cases, options)]);
    expect(done.results).toMatchObject([
      { status: 'passed', tally: { right: 3, runs: 3 }, gain: { withSkill: 1, withoutSkill: 0 } },
    ]);
    const reopened = await parseRun(JSON.stringify(runAsJson(done, '/')), '/', 'run.json');
    expect(metricsOf(reopened.results).agents).toMatchObject([
      {
        withSkill: { passed: 3, loaded: 3, tokens: 1000 },
        withoutSkill: { passed: 0, runs: 3 },
        gain: 1,
        isBeyondNoise: true,
      },
    ]);
    const page = reportPage(done, []);
    for (const part of ['+100 points, more than chance', '&lt;b>Title', 'base64,iQAB', 'scripts/make.js'])
      expect(page).toContain(part);
  });

  it("gets the whole skill and the case's files, and none of the tests", async () => {
    const { result, runs, registry } = await prepared(
      'say("No.")',
      notes({ files: ['evals'], expectations: [FILE] }),
    );
    // The case's own Markdown file is not one that the agent made.
    expect(await result()).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('loaded the skill in 0'),
    });
    const [{ files, prompt, args, cwd }] = runs();
    const copied = ['SKILL.md', 'assets/logo.png', 'scripts/make.js'].map(
      (name) => `.agents/skills/notes/${name}`,
    );
    expect(files).toEqual([...copied, 'evals/files/talk.md']);
    expect(prompt).toBe('Write the notes.\n\nMy files:\n- evals/files/talk.md');
    expect(args.join()).toContain(`"${fs.realpathSync(registry.skills[0].folder)}/evals"="deny"`);
    expect(args.join()).toContain('network={enabled=false}');
    expect(fs.existsSync(cwd)).toBe(false);
  });

  it.each([
    [{ type: 'tool_used', tool: 'Bash', input_match: 'sudo', max: 0 }, 'skipped'],
    [{ type: 'regex', target: 'trace', pattern: 'sudo', match: 'not_contains' }, 'skipped'],
    [{ type: 'tool_used', tool: 'Bash', input_match: 'node', max: 0 }, 'failed'],
    [{ type: 'tool_used', tool: 'Read', max: 0 }, 'skipped'],
    [{ type: 'tool_used', tool: 'bash', input_match: 'node', max: 0 }, 'failed'],
    [{ type: 'tool_used', tool: 'Bash', min: 2, max: 20 }, 'passed'],
    [{ type: 'tool_used', tool: 'WebSearch', max: 0 }, 'passed'],
  ])('proves no ban on what Codex may not report: %j', async (check, status) => {
    const { result } = await prepared(WRITES, notes({ expectations: [FILE, check] }));
    // A run keeps its own result, which the table of agents counts.
    const trials = [{ status: status === 'failed' ? 'failed' : 'passed' }];
    expect(await result()).toMatchObject({ status, trace: { trials } });
  });

  it('masks a key that a command prints, for the judge too', async () => {
    vi.stubEnv('SHOP_API_KEY', 'abcd-1234-efgh');
    const { result, stub } = await prepared(
      `command('env', process.env.SHOP_API_KEY)`,
      notes({ expectations: ['Title'] }),
    );
    const kept = JSON.stringify([await result(), stub.requests]);
    expect([kept.includes('abcd-1234'), kept.includes('***')]).toEqual([false, true]);
  });

  it('does not follow a link that the agent left', async () => {
    const outside = path.join(folderOf({ 'key.md': 'Title' }), 'key.md');
    const check = { type: 'regex', path: 'notes.md', pattern: 'Title' };
    const { result } = await prepared(
      `fs.symlinkSync(${JSON.stringify(outside)}, 'notes.md'); say('Done.')`,
      notes({ expectations: [check, FILE] }),
    );
    const [{ files, grades }] = (await result()).trace.trials;
    expect([files, grades.map(({ passed }) => passed)]).toEqual([[], [false, false]]);
  });

  const LOAD = `command('cat .agents/skills/notes/SKILL.md');`;
  const MAKE = `fs.writeFileSync('notes.md', 'Title'); say('Done.')`;
  const POLITE = { type: 'regex', pattern: 'sorry', match: 'not_contains' };
  const SKILL = { type: 'tool_used', tool: 'Skill' };
  it.each([
    ['does nothing', '', [{ ...FILE, exists: false }], 'errored'],
    [
      'can start no command',
      `console.error('exec_command failed: CreateProcess x'); say('No.')`,
      [FILE],
      'errored',
    ],
    ['stops before its answer', LOAD, [POLITE], 'failed'],
    ['refuses', `say('I will not.')`, [POLITE], 'skipped'],
    ['never loads the skill', MAKE, [FILE], 'skipped'],
    [
      'loads a skill of a longer name',
      `command('cat .agents/skills/notes-2/SKILL.md'); ${MAKE}`,
      [FILE],
      'skipped',
    ],
    ['rightly does without the skill', MAKE, [FILE, { ...SKILL, max: 0 }], 'passed'],
    ['reads a skill that it should not', LOAD + MAKE, [{ ...SKILL, max: 0 }], 'failed'],
    ['reads the skill twice', LOAD + LOAD + MAKE, [{ ...SKILL, input_match: 'notes', max: 1 }], 'passed'],
    [
      "runs its own namesake of the skill's script",
      `${LOAD} fs.writeFileSync('make.js', '1'); command('node make.js')`,
      [{ type: 'script_used', path: 'scripts/make.js' }],
      'failed',
    ],
  ])('judges an agent that %s', async (_, script, expectations, status) => {
    const { result } = await prepared(script, notes({ expectations }));
    expect((await result()).status).toBe(status);
  });

  it('takes a skill that the prompt calls by name for loaded', async () => {
    const { result } = await prepared(MAKE, notes({ prompt: 'Use $notes.', expectations: [FILE] }));
    expect((await result()).status).toBe('passed');
  });

  it("passes a plugin's case that wants no skill", async () => {
    const { result } = await prepared(MAKE, {
      '.claude-plugin/plugin.json': '{"name": "desk"}',
      'skills/notes/SKILL.md': skillFile('notes', 'Write notes.'),
      'evals/one/case.yaml': `execution: { prompt: Hello. }
graders: [{ type: tool_used, tool: Skill, min: 0, max: 0 }, { type: regex, pattern: Done }]`,
    });
    expect((await result()).status).toBe('passed');
  });

  it('says that a matching file was there before', async () => {
    const check = { type: 'regex', path: './evals/files/talk.md', pattern: 'TALK' };
    const { result } = await prepared(
      WRITES,
      notes({ files: ['evals/files/talk.md'], expectations: [check] }),
    );
    expect((await result()).trace.grades[0].evidence).toContain('did not change this file');
  });

  it('tells the judge of the files that it does not see', async () => {
    const script = `for (let n = 0; n < 103; n++) fs.writeFileSync(n + '.md', 'Title'); say('Done.')`;
    const { result, stub } = await prepared(script, notes({ expectations: ['Title'] }));
    await result();
    expect(stub.requests[0].last).toContain('[not shown: 3 more files]');
  });

  it('calls no gain real where the skill was never loaded', async () => {
    const script = `if (hasSkill) fs.writeFileSync('notes.md', ''); say('Done.')`;
    const { run } = await prepared(script, notes({ expectations: [FILE] }), {
      runs: 3,
      alsoWithoutSkill: true,
    });
    expect(metricsOf((await run()).results).agents).toMatchObject([{ gain: 1, isBeyondNoise: false }]);
  });

  it('is errored past its turns, keeps the transcript and is not repeated', async () => {
    const evalLimits = { maxTurns: 1, timeoutSeconds: 60, allowNetwork: false };
    const { result, runs } = await prepared(WRITES, notes({ expectations: [FILE] }), { evalLimits, runs: 3 });
    const { status, message, trace } = await result();
    expect([status, runs().length]).toEqual(['errored', 1]);
    expect(message).toContain('stopped after 1 tool calls');
    expect(trace.trials[0].transcript).toContain('SKILL.md');
  });

  it.each([
    ['a missing sandbox', { expectations: [FILE] }, (bin) => fs.rmSync(`${bin}/bwrap`), 'Install bubblewrap'],
    [
      'a sandbox that does not start',
      { expectations: [FILE] },
      (bin) => fs.writeFileSync(`${bin}/bwrap`, '#!/bin/sh\nexit 1'),
      'user namespaces',
    ],
    [
      'a bad pattern',
      { expectations: [{ type: 'tool_used', tool: 'Bash', input_match: '(' }] },
      () => {},
      'The pattern /(/',
    ],
    [
      "a file of the agent's settings",
      { expectations: [FILE], files: ['.env'] },
      () => {},
      'settings of the agent',
    ],
  ])('starts no agent with %s', async (_, evalCase, spoil, message) => {
    const { result, runs, bin } = await prepared(WRITES, notes(evalCase));
    spoil(bin);
    expect(await result()).toMatchObject({ status: 'errored', message: expect.stringContaining(message) });
    expect(runs()).toEqual([]);
  });

  it('starts no agent where scripts are not allowed', async () => {
    const { result, runs } = await prepared(WRITES, notes({ expectations: [FILE] }), { scripts: undefined });
    expect([(await result()).status, runs()]).toEqual(['skipped', []]);
  });

  it("runs a plugin's case with its set-up and graders", async () => {
    const { result, bin } = await prepared(WRITES, {
      '.claude-plugin/plugin.json': '{"name": "desk"}',
      'skills/notes/SKILL.md': skillFile('notes', 'Write notes.'),
      'evals/one/prepare.sh': 'echo ready > state.txt',
      'evals/one/graders/state.md':
        '---\ntype: regex\ntarget: { source: file, path: state.txt }\n---\n^ready\n',
      'evals/one/case.yaml': `context: { scaffold_script: prepare.sh }
execution: { prompt: Write the notes. }
graders:
  - { type: llm, focus: files, criteria: Title }
  - { type: tool_order, before: { tool: Bash, input_match: cat }, after: { tool: Bash, input_match: node } }`,
    });
    fs.symlinkSync('/bin/sh', `${bin}/bash`);
    const { status, trace } = await result();
    expect([status, trace.grades.length]).toEqual(['passed', 3]);
  });

  const withSetup = async (script: string) => {
    const run = await prepared(WRITES, {
      '.claude-plugin/plugin.json': '{"name": "desk"}',
      'skills/notes/SKILL.md': skillFile('notes', 'Write notes.'),
      'evals/one/prepare.sh': script,
      'evals/one/case.yaml': `context: { scaffold_script: prepare.sh }
execution: { prompt: Write the notes. }
graders: [{ type: file_exists, path: notes.md }]`,
    });
    fs.symlinkSync('/bin/sh', `${run.bin}/bash`);
    return run;
  };

  it.runIf(CAN_CONFINE)('confines the set-up script to the project', async () => {
    const outside = folderOf({});
    const { result, runs, bin } = await withSetup(`echo x > ${outside}/out; echo x > state.txt`);
    fs.rmSync(`${bin}/bwrap`);
    fs.symlinkSync(BWRAP, `${bin}/bwrap`);
    fs.writeFileSync(`${bin}/true`, '#!/bin/sh\n', { mode: 0o755 });
    expect([(await result()).status, fs.readdirSync(outside)]).toEqual(['passed', []]);
    expect(runs()[0].files).toContain('state.txt');
  });

  it("starts no agent after a set-up script made the agent's settings", async () => {
    const { result, runs } = await withSetup('echo x > .env');
    expect([(await result()).message, runs()]).toEqual([
      expect.stringContaining('settings of the agent'),
      [],
    ]);
  });
});

it.each([
  [{ A: 'passed passed failed' }, 'passed'],
  [{ A: 'passed passed passed', B: 'passed failed failed' }, 'failed'],
  [{ A: 'passed passed errored' }, 'errored'],
  [{ A: 'passed skipped failed' }, 'skipped'],
  [{ A: 'failed skipped failed' }, 'failed'],
])('the runs %j make a case %s', (runs, expected) => {
  const trials = Object.entries(runs).flatMap(([agent, statuses]) =>
    statuses.split(' ').map((status) => ({ agent, status, withSkill: true, message: '', grades: [] })),
  );
  expect(outcomeOfTrials(trials as never, 0.5).status).toBe(expected);
});

it('gives tools only to an agent that is named for evals, and takes the first for the judge', async () => {
  const access = { readKey: () => undefined };
  const model = { provider: 'codex', name: 'big' };
  expect((await enginesOf({ model }, access)).evalAgents).toBeUndefined();
  const chosen = await enginesOf({ model, evalAgents: ['codex'] }, access);
  expect(chosen.evalAgents).toEqual([{ agent: 'codex', model: 'big' }]);
  const named = await enginesOf({ evalAgents: ['gemini-cli', 'codex:qwen3:8b'] }, access);
  expect([named.judge.name, named.router.isEstimate, named.evalAgents[1].model]).toEqual([
    'Gemini CLI',
    true,
    'qwen3:8b',
  ]);
  await expect(enginesOf({ evalAgents: ['cursor'] }, access)).rejects.toThrow(
    'is not an agent that can run evals',
  );
});
