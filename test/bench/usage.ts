import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execaSync } from 'execa';
import { openProject } from '../../server/src/api/project';
import { CLI } from '../support/cli';
import { valueOf } from './flags';

const LOG_BYTES = 4e6;
const TOOL_CALLS = 8;
const REQUESTS = fs.readFileSync(path.join(__dirname, 'everyday-requests.txt'), 'utf8').trim().split('\n');

/**
 * `usage` on made-up logs of Claude Code, in a fresh home: a first look, then a second after every log has grown
 * by a turn. `--megabytes N` sets their size, by default 1000. Needs GNU time.
 */
export function run(folder: string, flags: string[]) {
  const size = 1e6 * Number(valueOf(flags, '--megabytes') ?? 1000);
  const names = openProject([], { cwd: folder }).skills.map(({ name }) => name);
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-bench-'));
  const logs = Array.from({ length: Math.ceil(size / LOG_BYTES) }, (_, n) =>
    path.join(home, `.claude/projects/p/${n}.jsonl`),
  );
  let turns = 0;
  const grow = (log: string) => {
    const text = turn(++turns, folder, path.basename(log), names);
    fs.appendFileSync(log, text);
    return Buffer.byteLength(text);
  };
  try {
    fs.mkdirSync(path.dirname(logs[0]), { recursive: true });
    let written = 0;
    for (const [n, log] of logs.entries())
      while (written < ((n + 1) * size) / logs.length) written += grow(log);
    const first = look(folder, home, written, turns);
    const added = logs.reduce((bytes, log) => bytes + grow(log), 0);
    console.table({ first, second: look(folder, home, added, turns) });
  } finally {
    fs.rmSync(home, { recursive: true });
  }
}

/** A request, then tool calls with results of up to 8 kB. Every fifth loads a skill. */
function turn(n: number, cwd: string, sessionId: string, skills: string[]) {
  const timestamp = new Date(Date.now() - 20 * 86_400_000 + n * 1000).toISOString();
  const line = (type: string, content: unknown) =>
    `${JSON.stringify({ type, cwd, sessionId, uuid: randomUUID(), timestamp, message: { role: type, content } })}\n`;
  const call = (name: string, input: object) => line('assistant', [{ type: 'tool_use', name, input }]);
  const result = (step: number) => '  const total = sum("价格", rows);\n'.repeat((n * 31 + step * 57) % 210);
  return [
    line('user', `${REQUESTS[n % REQUESTS.length]} (${n})`),
    n % 5 === 0 ? call('Skill', { skill: skills[(n / 5) % skills.length] }) : '',
    ...Array.from({ length: TOOL_CALLS }, (_, step) => [
      call('Read', { file_path: `${cwd}/src/${step}.ts` }),
      line('user', [{ type: 'tool_result', content: result(step) }]),
    ]).flat(),
  ].join('');
}

function look(folder: string, home: string, newBytes: number, turns: number) {
  const command = [process.execPath, CLI, 'usage', folder, '--format', 'json'];
  const { stdout, stderr, durationMs } = execaSync('time', ['--format', '%M %U %S', ...command], {
    env: { PATH: process.env.PATH, HOME: home, SKILLDESK_CACHE_DIR: path.join(home, 'cache') },
    extendEnv: false,
  });
  const { read, requests } = JSON.parse(stdout);
  if (requests.length !== turns) throw new Error(`${requests.length} of ${turns} requests were found.`);
  const [kibibytes, user, system] = stderr.split('\n').at(-1).split(' ').map(Number);
  return {
    'new bytes': newBytes,
    'bytes read': read.bytesRead,
    requests: turns,
    seconds: Number((durationMs / 1000).toFixed(1)),
    'CPU seconds': Number((user + system).toFixed(1)),
    MiB: Math.round(kibibytes / 1024),
  };
}
