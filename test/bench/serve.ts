// Usage: npm run bench -- serve FOLDER [--only call|search|soak] [--pairs N] [--sessions N] [--calls N]
// Needs `npm run build`. The soak reads /proc, so it needs Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { percentilesOf } from '../../server/src/base/statistics';
import { httpServer } from '../support/mcp';

const LIBRARY = path.join(__dirname, '../../dist/library.js');
const EDIT_EVERY_MS = 500;
const SCRIPTS = { echo: 'echo \'{"edit": 0}\'', crash: 'exit 3', hang: 'sleep 600 & wait' };

export async function run(folder: string, args: string[]) {
  const { values: flags } = parseArgs({
    args,
    options: {
      only: { type: 'string', multiple: true, default: ['call', 'search', 'soak'] },
      pairs: { type: 'string', default: '300' },
      sessions: { type: 'string', default: '200' },
      calls: { type: 'string', default: '10000' },
    },
  });
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-bench-')));
  process.once('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
  for (const [name, script] of Object.entries(SCRIPTS)) writeSkill(scratch, name, script);
  if (flags.only.includes('soak')) await soak(folder, scratch, Number(flags.sessions), Number(flags.calls));
  if (!flags.only.some((part) => part !== 'soak')) return;

  const { openProject } = await import(LIBRARY);
  const [openMs, project] = await timed(() =>
    openProject([folder, scratch], { trace: `${scratch}/calls.jsonl` }),
  );
  const session = await project.session();
  console.log(`Opened ${(await session.list()).length} skills in ${openMs.toFixed(0)} ms.`);
  if (flags.only.includes('call')) await callCost(session, scratch, Number(flags.pairs));
  if (flags.only.includes('search')) await searchTime(session);
  await project.close();
}

/** Shell scripts start fastest, so that the call's own cost shows. */
function writeSkill(scratch: string, name: string, script: string) {
  const folder = path.join(scratch, `bench-${name}`);
  const contract = 'parameters: { type: object, properties: { turn: { type: integer } } }';
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(
    `${folder}/SKILL.md`,
    `---\nname: bench-${name}\ndescription: Does ${name}.\n${contract}\n---\n`,
  );
  fs.writeFileSync(`${folder}/main.sh`, `${script}\n`);
}

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

async function callCost(session, scratch: string, pairs: number) {
  const [direct, added] = [[], []];
  for (let turn = 0; turn < pairs; turn++) {
    const [bare] = await timed(() => {
      const child = spawn('bash', ['main.sh', JSON.stringify({ turn })], { cwd: `${scratch}/bench-echo` });
      return Promise.all([child.stdout.toArray(), once(child, 'close')]);
    });
    const [whole, result] = await timed(() => session.run('bench-echo', { turn }));
    if (!result.success) throw new Error(result.error.message);
    direct.push(bare);
    added.push(whole - bare);
  }
  const [addedMs, directMs] = [added, direct].map((times) => percentilesOf(times).median.toFixed(1));
  console.log(`A call adds ${addedMs} ms to ${directMs} ms (medians of ${pairs} pairs).`);
}

/** Each query is the start of a description. */
async function searchTime(session) {
  const queries = (await session.list()).map(({ description }) => description.slice(0, 120)).filter(Boolean);
  const [firstMs] = await timed(() => session.search('The first search builds the index'));
  const clocks = { wall: [], CPU: [] };
  for (const query of queries) {
    const before = process.cpuUsage();
    clocks.wall.push((await timed(() => session.search(query)))[0]);
    const { user, system } = process.cpuUsage(before);
    clocks.CPU.push((user + system) / 1000);
  }
  console.log(`The first search takes ${firstMs.toFixed(0)} ms.`);
  for (const [clock, times] of Object.entries(clocks)) {
    const { median, p95 } = percentilesOf(times);
    console.log(`Search, ${clock} time: ${median.toFixed(1)} ms median, ${p95.toFixed(1)} ms at p95.`);
  }
}

/** Of 100 calls, 1 hangs, 5 crash and 4 are searches. Every fourth edit is broken. */
async function soak(folder: string, scratch: string, sessions: number, calls: number) {
  const trace = `${scratch}/soak.jsonl`;
  const server = await httpServer(scratch, [folder, scratch, '--trace', trace, '--timeout', '5']);
  process.once('exit', () => void server.stop());
  let [started, edits, slowest, isOver] = [0, 0, 0, false];
  const outcomes = {};
  const editing = (async () => {
    for (; !isOver; await sleep(EDIT_EVERY_MS))
      writeSkill(scratch, 'echo', ++edits % 4 ? `echo '{"edit": ${edits}}'` : 'echo (');
  })();
  const clients = [];
  for (let count = 0; count < sessions; count++) clients.push(await server.connect());
  const [elapsed] = await timed(() =>
    Promise.all(
      clients.map(async ({ call }) => {
        let first;
        while (started < calls) {
          const turn = started++;
          const kind =
            turn % 100 < 1 ? 'hang' : turn % 100 < 6 ? 'crash' : turn % 100 < 10 ? 'search' : 'echo';
          const [ms, { text, isError }] = await timed(() =>
            kind === 'search'
              ? call('search_skills', { query: 'Write release notes' })
              : call('run_skill', { name: `bench-${kind}`, arguments: { turn } }),
          );
          if (kind !== 'hang') slowest = Math.max(slowest, ms);
          const isMoved = kind === 'echo' && !isError && (first ??= text) !== text;
          const outcome = `${kind}: ${isError ? JSON.parse(text).error.code : isMoved ? 'another version' : 'ok'}`;
          outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
        }
      }),
    ),
  );
  isOver = true;
  await editing;
  const peak = Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1]) / 1024;
  const left = processesIn(scratch).filter((pid) => pid !== server.pid).length;
  await Promise.all(clients.map(({ client }) => client.close()));
  await server.stop();
  const lines = fs
    .readFileSync(trace, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)).length;
  console.log(
    `${sessions} sessions made ${calls} calls in ${(elapsed / 1000).toFixed(1)} s, during ${edits} edits. The slowest that did not hang took ${(slowest / 1000).toFixed(1)} s.`,
    outcomes,
  );
  console.log(
    `Trace lines lost: ${calls - lines}. Processes left: ${left}. Peak memory: ${peak.toFixed(0)} MiB.`,
  );
  if (lines !== calls || left > 0) process.exitCode = 1;
}

function processesIn(folder: string) {
  return fs
    .readdirSync('/proc')
    .map(Number)
    .filter((pid) => {
      try {
        return pid && fs.readlinkSync(`/proc/${pid}/cwd`).startsWith(folder);
      } catch {
        return false;
      }
    });
}
