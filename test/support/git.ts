import { execFileSync } from 'node:child_process';
import os from 'node:os';

/** Runs git without the developer's own configuration, hooks or repository. */
export function git(folder: string, ...args: string[]) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const env = { ...Object.fromEntries(inherited), GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, env, encoding: 'utf8' }).trim();
}

/** Commits the whole folder, first making it a repository if need be. */
export function commitAll(folder: string, subject = 'Save the skills') {
  git(folder, '-c', 'init.defaultBranch=main', 'init', '--quiet');
  git(folder, 'add', '--all');
  git(folder, 'commit', '--quiet', '--allow-empty', '--message', subject);
  return folder;
}
