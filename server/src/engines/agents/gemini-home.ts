// Gemini CLI ties its sign-in and its records to the folder that it starts in, and ours is a temporary one.
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseEnv } from 'node:util';
import { disk } from '../../base/disk';
import { childPath, isInside, selfAndParents, toCorePath } from '../../base/paths';
import { writeSafely } from '../../base/write';
import { isJsonObject } from '../../formats/node';
import { parseJsonObject } from '../../formats/values';
import { Repository } from '../../project/git/repository';

/** Those that Gemini CLI takes from a folder that it does not trust. None names an endpoint. */
const SIGN_IN_VARIABLES = [
  'GEMINI_API_KEY',
  'GOOGLE_API_KEY',
  'GOOGLE_CLOUD_PROJECT',
  'GOOGLE_CLOUD_LOCATION',
];
const LOCK_TRIES = 20;
const LOCK_PAUSE_MS = 50;

/** From the nearest `.gemini/.env` at or above the folder, unless it came with the repository. */
export async function signInVariables(folder: string): Promise<Record<string, string>> {
  const source = [...selfAndParents(toCorePath(folder))]
    .map((each) => childPath(childPath(each, '.gemini'), '.env'))
    .filter((file) => disk.kindOf(file))
    .map((file) => disk.read(file))[0];
  if (!source || !(await isUsersOwn(source.path))) return {};
  const variables = Object.entries(parseEnv(source.text) as Record<string, string>);
  return Object.fromEntries(variables.filter(([name]) => SIGN_IN_VARIABLES.includes(name)));
}

async function isUsersOwn(file: string): Promise<boolean> {
  const repository = Repository.around(disk, file);
  if (!repository) return true;
  const untracked = await Promise.all([
    repository.untracked('ignored'),
    repository.untracked('unignored'),
  ]).catch(() => []);
  return untracked.flat().some((each) => isInside(each, file));
}

/** Takes the folder out of `projects.json`, and removes the log that was kept for it. Never rejects. */
export async function forgetProject(project: string): Promise<void> {
  try {
    const home = path.join(process.env.GEMINI_CLI_HOME ?? os.homedir(), '.gemini');
    const file = await fs.realpath(path.join(home, 'projects.json'));
    const ours = toCorePath(await fs.realpath(project)).toLowerCase();
    await whileLocked(file, async () => {
      const record = parseJsonObject(await fs.readFile(file, 'utf8'));
      const entries = Object.entries(isJsonObject(record?.projects) ? record.projects : {});
      const [folder, id] = entries.find(([each]) => toCorePath(each).toLowerCase() === ours) ?? [];
      if (typeof id !== 'string' || !/^[\w-]+$/.test(id)) return;
      const projects = Object.fromEntries(entries.filter(([each]) => each !== folder));
      writeSafely(file, JSON.stringify({ ...record, projects }, undefined, 2));
      for (const kind of ['tmp', 'history'])
        await fs.rm(path.join(home, kind, id), { recursive: true, force: true });
    });
  } catch {
    // An entry that stays costs less than a lost answer.
  }
}

/** Gemini CLI locks a file by making a folder beside it. */
async function whileLocked(file: string, edit: () => Promise<void>): Promise<void> {
  const lock = `${file}.lock`;
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    const isLocked = await fs.mkdir(lock).then(
      () => true,
      () => false,
    );
    if (isLocked) return edit().finally(() => fs.rmdir(lock));
    await sleep(LOCK_PAUSE_MS);
  }
}
