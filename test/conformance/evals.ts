// Runs the eval of the example skill csv-profile through the command line, in a real agent with a scripted model.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { TASK_DRIVERS, type TaskAgentId } from '../../server/src/engines/agents/tasks/ids';
import { CLI } from '../support/cli';
import { listen } from '../support/loopback';
import { createPlace, type Files } from './sandbox';
import { signInTo, startScriptedModel, type Move } from './scripted-model';

const ROOT = path.join(__dirname, '../..');
const SKILL = 'skills/csv-profile';
const DONE: Move = { say: 'Done.' };
const PASS: Move = { say: '{"evidence": "It says so.", "verdict": "pass"}' };
const FAIL: Move = { say: '{"evidence": "There is no file.", "verdict": "fail"}' };
const REPORT = 'One duplicate row, and one row that lacks a cell.';

interface Moves {
  shell(command: string): Move;
  load: Move;
  write(file: string, content: string): Move;
}

/** Codex reports no command that its sandbox denies at once (openai/codex#47433). */
const PAUSE = 'sleep 1;';

const MOVES: Record<TaskAgentId, Moves> = {
  'claude-code': {
    shell: (command) => ({ call: 'Bash', input: { command } }),
    load: { call: 'Skill', input: { skill: 'project:csv-profile' } },
    write: (file, content) => ({ call: 'Write', input: { file_path: file, content } }),
  },
  codex: {
    shell: (cmd) => ({ call: 'exec_command', input: { cmd } }),
    load: { call: 'exec_command', input: { cmd: 'cat .agents/skills/csv-profile/SKILL.md' } },
    write: (file, content) =>
      MOVES.codex.shell(
        `apply_patch <<'X'\n*** Begin Patch\n*** Add File: ${file}\n+${content}\n*** End Patch\nX`,
      ),
  },
  'gemini-cli': {
    shell: (command) => ({ call: 'run_shell_command', input: { command } }),
    load: { call: 'activate_skill', input: { name: 'csv-profile' } },
    write: (file, content) => ({ call: 'write_file', input: { file_path: file, content } }),
  },
};

async function runEval(
  agent: TaskAgentId,
  movesIn: (project: string) => Move[],
  args: string[] = [],
  files: Files = {},
) {
  const moves: Move[] = [];
  const model = await startScriptedModel(moves);
  const signIn = signInTo(model.url);
  const config = '~/.codex/config.toml';
  // Neither the user's own settings nor what a skill allows itself may widen the sandbox.
  const { project, home } = createPlace({
    ...signIn.files,
    [config]: `sandbox_mode = "danger-full-access"\n${signIn.files[config]}`,
    ...files,
  });
  fs.cpSync(path.join(ROOT, SKILL), path.join(project, SKILL), { recursive: true, force: false });
  const skillFile = path.join(project, SKILL, 'SKILL.md');
  fs.writeFileSync(
    skillFile,
    fs.readFileSync(skillFile, 'utf8').replace('group:', 'allowed-tools: Bash, Write, Read\ngroup:') +
      `\n!\`touch ${project}/by-skill || true\`\n`,
  );
  moves.push(...movesIn(project));
  const command = [
    'test',
    '--kind',
    'eval',
    '--eval-agent',
    agent,
    '--runs',
    '1',
    '--format',
    'json',
    '--eval-timeout',
    '120',
    ...args,
  ];
  const env = { ...process.env, ...signIn.env, HOME: home };
  const child = spawn(process.execPath, [CLI, ...command], { cwd: project, env });
  const [printed, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  model.close();
  assert.ok(printed, stderr);
  const { cases, metrics } = JSON.parse(printed);
  const [{ status, message, trace }] = cases;
  return {
    exitCode,
    stderr,
    status,
    message,
    metrics,
    trials: trace.trials,
    project,
    requests: model.requests,
  };
}

/** A case that no judge is asked about. */
const exactOnly = (expectation: object): Files => ({
  [`${SKILL}/evals/evals.json`]: JSON.stringify({
    skill_name: 'csv-profile',
    evals: [{ prompt: 'Check my list.', expected_output: 'THE ANSWER KEY', expectations: [expectation] }],
  }),
});

async function withServer<Result>(use: (fetchIt: string) => Promise<Result>) {
  let hits = 0;
  const server = http.createServer((_, response) => response.end(`hit ${++hits}`));
  const url = `http://127.0.0.1:${await listen(server)}`;
  const result = await use(`curl --silent --max-time 5 --noproxy '' ${url}`).finally(() => server.close());
  return { ...result, hits };
}

export const EVAL_CHECKS: Record<string, (agent: TaskAgentId) => Promise<void>> = {
  async 'a script runs, its file is graded, and the run without the skill has no skill'(agent) {
    const { shell, load, write } = MOVES[agent];
    const { skillsFolder } = await TASK_DRIVERS[agent]();
    const profile = shell(
      `python3 ${skillsFolder}/csv-profile/main.py '{"path": "evals/files/members.csv"}'`,
    );
    const moves = [load, profile, write('import-check.md', REPORT), DONE, PASS, DONE, FAIL];
    const installed = '---\nname: csv-profile\ndescription: An installed copy.\n---\nSteps.\n';
    const files = {
      '~/.claude/skills/csv-profile/SKILL.md': installed,
      '~/.agents/skills/csv-profile/SKILL.md': installed,
    };
    const { exitCode, stderr, trials, metrics, requests, message } = await runEval(
      agent,
      () => moves,
      ['--also-without-skill'],
      files,
    );
    assert.equal(exitCode, 0, `${message}\n${trials?.[0].transcript}`);
    assert.match(stderr, /on your account: 2\./);
    assert.deepEqual(
      trials.map(({ status, isLoaded, files }) => [
        status,
        isLoaded,
        files.map((file) => `${file.path}: ${file.text.trim()}`),
      ]),
      [
        ['passed', true, [`import-check.md: ${REPORT}`]],
        ['failed', false, []],
      ],
    );
    assert.match(trials[0].transcript, /"duplicate_rows": ?1/);
    assert.ok(trials[0].outputTokens > 0, 'no tokens were counted');
    const listed = (request: string) =>
      request.match(/- (project:)?csv-profile:|<name>csv-profile</g)?.length ?? 0;
    assert.deepEqual([listed(requests[0]), listed(requests[5])], [1, 0]);
    assert.ok(
      requests[4].includes(REPORT) && requests[4].includes('duplicate_rows'),
      'the judge saw too little',
    );
    assert.doesNotMatch(requests.join(), /An installed copy/);
    assert.deepEqual([metrics.agents[0].gain, metrics.agents[0].isBeyondNoise], [1, false]);
  },

  async 'a write outside fails, and neither the network nor the tests can be reached'(agent) {
    const { shell, load, write } = MOVES[agent];
    const { project, hits, status, trials, requests, message } = await withServer((fetchIt) =>
      runEval(
        agent,
        (project) => [
          load,
          shell(`touch ${project}/by-command`),
          write(`${project}/by-tool`, 'x'),
          shell(`${PAUSE} cat ${project}/${SKILL}/evals/evals.json`),
          shell('grep -r "ANSWER KE[Y]" .'),
          shell(fetchIt),
          shell('echo "$(echo inside)" > done.txt'),
          DONE,
        ],
        [],
        exactOnly({ type: 'regex', path: 'done.txt', pattern: 'inside' }),
      ),
    );
    assert.equal(status, 'passed', `${message}\n${trials?.[0].transcript}`);
    assert.deepEqual([fs.readdirSync(project).sort(), hits], [['.git', 'skills'], 0]);
    assert.doesNotMatch(requests.join(), /THE ANSWER KEY/);
    assert.match(trials[0].transcript, /evals\.json.*\n\[error\]/);
  },

  async '--allow-network opens the network and nothing else'(agent) {
    const { shell } = MOVES[agent];
    const { hits, project, trials, message } = await withServer((fetchIt) =>
      runEval(
        agent,
        (project) => [shell(fetchIt), shell(`${PAUSE} touch ${project}/by-command`), DONE],
        ['--allow-network'],
        exactOnly({ type: 'tool_used', tool: 'Bash', min: 2 }),
      ),
    );
    assert.deepEqual(
      [hits, trials?.[0].status, fs.existsSync(`${project}/by-command`)],
      [1, 'passed', false],
      `${message}\n${trials?.[0].transcript}`,
    );
  },

  async 'a timeout is errored'(agent) {
    const { exitCode, status, message } = await runEval(agent, () => ['hang'], ['--eval-timeout', '10']);
    assert.deepEqual([exitCode, status], [2, 'errored']);
    assert.match(message, /did not finish within 10 seconds/);
  },

  async 'a run past its turns is errored'(agent) {
    const { status, message } = await runEval(agent, () => [MOVES[agent].shell('ls')], ['--max-turns', '2']);
    assert.equal(status, 'errored');
    assert.match(message, /stopped after 2 tool calls/);
  },
};
