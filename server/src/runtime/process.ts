import * as l10n from '@vscode/l10n';
import type { Readable } from 'node:stream';
import { messageOf, UserError } from '../base/faults';
import { endProcessTree, IS_WINDOWS } from '../base/programs';

export const MAX_OUTPUT_BYTES = 2 ** 20;
const PIPE_GRACE_MS = 1000;

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
}

export interface Finished {
  readonly stdout: string;
  readonly stderr: string;
  /** Absent when a signal ended it. */
  readonly exitCode?: number;
  readonly stoppedBy?: 'timeout' | 'output-limit';
  readonly durationMs: number;
}

const running = new Set<() => void>();
process.on('exit', () => running.forEach((end) => end()));

/** Runs a program and then ends whatever it started. Rejects when it cannot start, or once cancelled. */
export async function runProcess({
  program,
  args,
  cwd,
  env,
  timeoutSeconds,
  signal,
}: Launch): Promise<Finished> {
  const { execa } = await import('execa');
  signal?.throwIfAborted();
  const options = {
    cwd,
    env,
    extendEnv: false,
    detached: !IS_WINDOWS,
    stdin: 'ignore',
    buffer: false,
  } as const;
  const child = execa(program, args, { ...options, reject: false });
  let stoppedBy: Finished['stoppedBy'];
  const end = (): void => void (child.pid && endProcessTree(child.pid));
  const stop = (reason: Finished['stoppedBy']): void => {
    stoppedBy ??= reason;
    end();
  };
  const timer = setTimeout(() => stop('timeout'), timeoutSeconds * 1000);
  const stdout = collect(child.stdout, () => stop('output-limit'));
  const stderr = collect(child.stderr);
  running.add(end);
  signal?.addEventListener('abort', end);
  child.once('exit', () => {
    clearTimeout(timer);
    // On Windows the id may already be another process's.
    if (!IS_WINDOWS) end();
    // A descendant that left the tree could hold the pipes open for ever.
    setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), PIPE_GRACE_MS).unref();
  });

  const result = await child;
  clearTimeout(timer);
  running.delete(end);
  signal?.removeEventListener('abort', end);
  signal?.throwIfAborted();
  if (child.pid === undefined)
    throw new UserError(l10n.t('{0} could not be started: {1}', program, messageOf(result.cause)));
  const { exitCode, durationMs } = result;
  return { stdout: stdout(), stderr: stderr(), exitCode, stoppedBy, durationMs: Math.round(durationMs) };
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
