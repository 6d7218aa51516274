import readline from 'node:readline';
import { withoutOwnKeys } from '../models/keys';
import type { Json } from '../../formats/node';
import { endProcessTree, IS_WINDOWS } from '../../base/programs';

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  /** Added to our own environment, through which the agent signs in. */
  readonly env: Readonly<Record<string, string>> | undefined;
  readonly input: string;
  readonly timeoutMs: number;
  readonly signal: AbortSignal | undefined;
}

/** The program ended, or was ended, before it was decided. `complaint` is the tail of its error output. */
export interface EarlyExit {
  readonly isTimedOut: boolean;
  readonly complaint: string;
}

const MAX_COMPLAINT = 400;

const running = new Set<() => void>();
process.on('exit', () => running.forEach((end) => end()));

/** Passes each line of JSON to `decide`, and ends the program and all it started once that returns or throws. */
export async function runUntil<Result>(
  { program, args, cwd, env, input, timeoutMs, signal }: Launch,
  decide: (line: Json) => Result | undefined,
): Promise<{ result: Result } | EarlyExit> {
  const { execa } = await import('execa');
  signal?.throwIfAborted();
  // Claude Code refuses to start inside another of its own sessions.
  const variables = { ...process.env, ...env, PWD: cwd, CLAUDECODE: undefined };
  const child = execa(program, args, {
    cwd,
    env: withoutOwnKeys(variables),
    extendEnv: false,
    input,
    detached: !IS_WINDOWS,
    buffer: false,
    reject: false,
  });
  const end = (): void => {
    // On Windows the id of a process that has ended may already be another's.
    if (child.pid && (!IS_WINDOWS || child.exitCode === null)) endProcessTree(child.pid);
  };
  let complaint = '';
  child.stderr
    .setEncoding('utf8')
    .on('data', (text: string) => (complaint = (complaint + text).slice(-MAX_COMPLAINT)));
  const lines = readline.createInterface(child.stdout);
  const stop = (): void => lines.close();
  let isTimedOut = false;
  const timer = setTimeout(() => {
    isTimedOut = true;
    stop();
  }, timeoutMs);
  signal?.addEventListener('abort', stop);
  running.add(end);
  try {
    for await (const text of lines) {
      const result = decide(jsonIn(text));
      if (result) return { result };
    }
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    running.delete(end);
    end();
    // A descendant that left the tree could hold the pipes open for ever.
    child.stdout.destroy();
    setTimeout(() => child.stderr.destroy(), 200).unref();
    await child;
  }
  signal?.throwIfAborted();
  return { isTimedOut, complaint };
}

/** Agents also print notices that are not JSON. */
function jsonIn(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return null;
  }
}
