// Usage: npm run build && npm run bench -- offline-tests FOLDER [--keep DIR]
// FOLDER holds sets, each with skills.jsonl ({name, description}) and queries.jsonl ({query, skill, should_trigger}).
// Each set is written out as skills with trigger files, and given to the built `skilldesk test`.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CLI } from '../support/cli';
import { readJsonLines } from '../support/files';
import { valueOf } from './flags';
import { percent } from './labelled';

export async function run(folder: string, flags: string[]) {
  const kept = valueOf(flags, '--keep');
  const scratch = kept || fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-bench-'));
  const sets = fs.readdirSync(folder).filter((set) => fs.existsSync(path.join(folder, set, 'queries.jsonl')));
  const tallies = sets.map((set) => {
    writeProject(path.join(folder, set), path.join(scratch, set));
    return { set, ...tallyIn(path.join(scratch, set)) };
  });
  if (!kept) fs.rmSync(scratch, { recursive: true });
  const sum = (key) => tallies.reduce((total, tally) => total + tally[key], 0);
  const all = {
    set: 'all',
    total: sum('total'),
    passed: sum('passed'),
    failed: sum('failed'),
    doubts: sum('doubts'),
    errored: sum('errored'),
  };
  console.table(
    [...tallies, all].map(({ set, total, passed, failed, doubts, errored }) => ({
      set,
      cases: total,
      'failed %': percent(failed, total),
      'in doubt %': percent(doubts, total),
      'passed %': percent(passed, total),
      errored,
    })),
  );
}

function writeProject(set: string, project: string) {
  const queries = readJsonLines(path.join(set, 'queries.jsonl'));
  for (const { name, description } of readJsonLines(path.join(set, 'skills.jsonl'))) {
    const skill = path.join(project, name.replace(/[^\p{L}\p{N}_.-]/gu, '-'));
    const own = queries.filter((query) => query.skill === name);
    fs.mkdirSync(skill, { recursive: true });
    fs.writeFileSync(
      path.join(skill, 'SKILL.md'),
      `---\nname: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\n---\n`,
    );
    fs.writeFileSync(path.join(skill, 'eval_queries.json'), JSON.stringify(own, undefined, 2));
  }
}

function tallyIn(project: string) {
  const env = { PATH: process.env.PATH };
  const { stdout } = spawnSync(process.execPath, [CLI, 'test', '--format', 'json'], {
    cwd: project,
    env,
    maxBuffer: Infinity,
  });
  return JSON.parse(String(stdout)).metrics;
}
