import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';

export const CLI = path.join(__dirname, '../../dist/cli.js');

/** The developer's own model settings must never reach a test. */
export function cleanEnvironment(more = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(SKILLDESK_|GITHUB_|FORCE_COLOR)/.test(name),
  );
  // Each test has its own, and a benchmark one for its process.
  const cache =
    process.env.SKILLDESK_CACHE_DIR ?? path.join(os.tmpdir(), `skilldesk-test-cache-${process.pid}`);
  return { ...Object.fromEntries(inherited), SKILLDESK_CACHE_DIR: cache, ...more };
}

/** Runs the built command line. */
export function skilldesk(cwd: string, args: string[], env = {}) {
  return execa(process.execPath, [CLI, ...args], {
    cwd,
    env: cleanEnvironment(env),
    extendEnv: false,
    reject: false,
  });
}
