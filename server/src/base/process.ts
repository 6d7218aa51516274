import * as l10n from '@vscode/l10n';
import type { Readable } from 'node:stream';
import { messageOf, UserError } from './faults';
import { endProcessTree, IS_WINDOWS } from './programs';

export const MAX_OUTPUT_BYTES = 2 ** 20;
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const PIPE_GRACE_MS = 1000;
/** A timer that is set for longer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export interface ProcessOptions {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  /** The whole environment: nothing is inherited. */
  readonly env: NodeJS.ProcessEnv;
  readonly input?: string;
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
  /** Receives standard output, which is then neither kept nor limited. Return true to end the program. */
  readonly onLine?: (line: string) => boolean;
}

export interface ProcessResult {
  readonly stdout: string;
  readonly stderr: string;
  /** Absent when a signal ended it. */
  readonly exitCode?: number;
  readonly stoppedBy?: 'timeout' | 'output-limit';
  readonly durationMs: number;
}

/** For each running child, the function that ends it. */
const running = new Set<() => void>();
let endsChildrenOnSignals = false;
/** Even a repeated import takes time, which every call of a skill would pay. */
let libraries: Promise<[typeof import('execa'), typeof import('node:readline')]> | undefined;

/** Runs a program and then ends whatever it started. Rejects when it cannot start, or once cancelled. */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const { program, args, cwd, env, input, timeoutSeconds, signal, onLine } = options;
  const [{ execa }, readline] = await (libraries ??= Promise.all([import('execa'), import('node:readline')]));
  signal?.throwIfAborted();
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    input,
    stdin: input === undefined ? 'ignore' : 'pipe',
    detached: !IS_WINDOWS,
    cleanup: false,
    buffer: false,
    reject: false,
  });
  const end = (): void => {
    // On Windows the id of a process that has ended may already be another's.
    if (child.pid && (!IS_WINDOWS || child.exitCode === null)) endProcessTree(child.pid);
  };
  let stoppedBy: ProcessResult['stoppedBy'];
  const stop = (reason: typeof stoppedBy): void => {
    stoppedBy ??= reason;
    end();
  };
  const timer = setTimeout(() => stop('timeout'), Math.min(timeoutSeconds * 1000, MAX_TIMER_MS));
  const stdout = onLine ? undefined : collect(child.stdout, () => stop('output-limit'));
  const stderr = collect(child.stderr);
  child.once('exit', () => {
    clearTimeout(timer);
    end();
    // A descendant that left the tree could hold the pipes open for ever.
    const closePipes = (): void => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy());
    // After a stall, a timer fires before the output that came meanwhile is read.
    setTimeout(() => setImmediate(closePipes), PIPE_GRACE_MS).unref();
  });
  running.add(end);
  updateSignalHandlers();
  signal?.addEventListener('abort', end);
  try {
    if (onLine) {
      const lines = readline.createInterface(child.stdout);
      child.stdout.once('close', () => lines.close());
      for await (const line of lines) if (onLine(line)) break;
    } else await child;
  } finally {
    end();
    child.stdout.destroy();
    await child;
    clearTimeout(timer);
    running.delete(end);
    updateSignalHandlers();
    signal?.removeEventListener('abort', end);
  }
  signal?.throwIfAborted();
  const { exitCode, durationMs, cause } = await child;
  if (child.pid === undefined)
    throw new UserError(l10n.t('{0} could not be started: {1}', program, messageOf(cause)));
  const output = { stdout: stdout?.() ?? '', stderr: stderr() };
  return { ...output, exitCode, stoppedBy, durationMs: Math.round(durationMs) };
}

/** Keeps children from outliving this process. Only its owner, such as a `main.ts`, may ask for this. */
export function endChildrenOnExit(): void {
  endsChildrenOnSignals = true;
  process.on('exit', endChildren);
}

function endChildren(): void {
  for (const end of running) end();
}

/** Only while children run, since a handler keeps Ctrl+C from interrupting synchronous work. */
function updateSignalHandlers(): void {
  for (const name of endsChildrenOnSignals ? STOP_SIGNALS : []) {
    if (running.size === 0) process.off(name, onSignal);
    else if (!process.listeners(name).includes(onSignal)) process.prependListener(name, onSignal);
  }
}

function onSignal(name: NodeJS.Signals): void {
  // Another handler means that the owner is stopping in its own way, such as by cancelling a run.
  if (process.listenerCount(name) > 1) return;
  endChildren();
  process.off(name, onSignal).kill(process.pid, name);
}

/** Keeps a stream's first bytes, and goes on reading so that the writer never blocks. */
function collect(stream: Readable, onOverflow?: () => void): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    if (size > MAX_OUTPUT_BYTES) return;
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_OUTPUT_BYTES) onOverflow?.();
  });
  return () => new TextDecoder().decode(Buffer.concat(chunks));
}
