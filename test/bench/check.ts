import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execaSync } from 'execa';
import { percentilesOf } from '../../server/src/base/statistics';
import { CLI } from '../support/cli';
import { tenfold } from './tenfold';

const ROUNDS = 9;

/** Whole runs of `check` beside the floor, and beside `skill-check` and `agnix` if they are on the PATH. Needs GNU time. */
export function run(folder: string, flags: string[]) {
  const ours = (target: string) => [process.execPath, CLI, 'check', target, '--format', 'json'];
  const peers = {
    'skill-check': [
      'skill-check',
      'check',
      folder,
      '--no-security-scan',
      '--no-installs',
      '--format',
      'json',
    ],
    agnix: ['agnix', folder, '--format', 'json'],
  };
  const programs: Record<string, string[]> = {
    floor: [process.execPath, path.join(__dirname, 'floor.cjs'), folder],
    skilldesk: ours(folder),
    ...Object.fromEntries(
      Object.entries(peers).filter(([name]) => !execaSync('which', [name], { reject: false }).failed),
    ),
    ...(flags.includes('--tenfold') && { 'skilldesk, tenfold': ours(tenfold(folder)) }),
  };
  // Taking turns spreads the machine's moods evenly; the first round only warms the file cache.
  const rounds = Array.from({ length: ROUNDS + 1 }, () => Object.values(programs).map(measure)).slice(1);
  const median = (column: number, key: string) =>
    percentilesOf(rounds.map((round) => round[column][key])).median;
  const rows = Object.keys(programs).map((program, column) => ({
    program,
    seconds: Number(median(column, 'seconds').toFixed(3)),
    'times the floor': Number((median(column, 'seconds') / median(0, 'seconds')).toFixed(1)),
    'CPU seconds': Number(median(column, 'cpuSeconds').toFixed(2)),
    MiB: Math.round(median(column, 'kibibytes') / 1024),
  }));
  console.table(rows);
}

/** Each run has an empty cache folder, so every one is cold. */
function measure(command: string[]) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-bench-'));
  const { durationMs, exitCode, stderr } = execaSync('time', ['--format', '%M %U %S', ...command], {
    env: { SKILLDESK_CACHE_DIR: scratch, NODE_OPTIONS: '' },
    stdout: 'ignore',
    reject: false,
  });
  fs.rmSync(scratch, { recursive: true });
  if (exitCode !== 0 && exitCode !== 1) throw new Error(`${command.join(' ')} failed:\n${stderr}`);
  const [kibibytes, user, system] = stderr.split('\n').at(-1).split(' ').map(Number);
  return { seconds: durationMs / 1000, cpuSeconds: user + system, kibibytes };
}
