import * as l10n from '@vscode/l10n';
import { UserError } from '../../base/faults';
import { oneLine } from '../../base/one-line';
import { runProcess } from '../../base/process';
import { findProgram } from '../../base/programs';
import type { Json } from '../../formats/node';
import { parseJsonObject } from '../../formats/values';
import { HOSTS } from '../../hosts/profiles';
import { withoutOwnKeys } from '../models/keys';
import { inTemporaryProject } from './copy';
import type { AgentEvent, Invocation } from './driver';
import { DRIVERS, type AgentId } from './ids';

const MAX_STDERR_SHOWN = 400;

export interface Launch extends Invocation {
  readonly agent: AgentId;
  readonly input: string;
  /** By default, the one that the agent is set to. */
  readonly model?: string;
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
  /** A program, with its arguments, that starts the agent. */
  readonly wrapper?: readonly string[];
  /** Sees each line of its output, before the events in it are read. */
  readonly onLine?: (line: Json) => void;
  /** Sees its standard error, once it has ended. */
  readonly onEnd?: (stderr: string) => void;
  /** `detail` is the agent's last complaint, or empty. */
  timeoutError(detail: string): Error;
}

type EventReader<Result> = (event: AgentEvent, project: string) => Result | undefined;

/** Runs the agent in a temporary project until `read` returns a result. Rejects if the agent ends first. */
export function launchAgent<Result>(launch: Launch, read: EventReader<Result>): Promise<Result> {
  return inTemporaryProject(launch.files ?? {}, (project) => runAgent(launch, project, read));
}

/** The same, in a project that is ready. */
export async function runAgent<Result>(
  launch: Launch,
  cwd: string,
  read: EventReader<Result>,
): Promise<Result> {
  const { agent, args, env, wrapper = [], input, model, timeoutSeconds, signal } = launch;
  const { label } = HOSTS[agent];
  const driver = await DRIVERS[agent]();
  const { launcher } = driver;
  const program = findProgram(launcher.program);
  if (!program) {
    throw new UserError(
      l10n.t(
        '{0} is not installed: there is no "{1}" on the PATH. Install it, or choose a model.',
        label,
        launcher.program,
      ),
    );
  }
  let warning = '';
  let result: Result | undefined;
  const onLine = (line: string): boolean => {
    // Agents also print notices that are not JSON.
    const data = parseJsonObject(line) ?? {};
    launch.onLine?.(data);
    for (const event of driver.eventsIn(data)) {
      if (event.kind === 'warning') warning = event.message;
      result = read(event, cwd);
      if (result !== undefined) return true;
    }
    return false;
  };
  const [first = program, ...rest] = [...wrapper, program];
  const signIn = await launcher.signInVariables?.(process.cwd());
  const { stoppedBy, stderr } = await runProcess({
    program: findProgram(first) ?? first,
    args: [...rest, ...args, ...(model ? [`--model=${model}`] : [])],
    cwd,
    // It signs in through our environment. Claude Code refuses to start inside one of its own sessions.
    env: withoutOwnKeys({ ...signIn, ...process.env, ...env, PWD: cwd, CLAUDECODE: undefined }),
    input,
    timeoutSeconds,
    signal,
    onLine,
  }).finally(() => launcher.forgetProject?.(cwd));
  launch.onEnd?.(stderr);
  if (result !== undefined) return result;
  const detail = oneLine(warning || stderr.slice(-MAX_STDERR_SHOWN));
  if (stoppedBy) throw launch.timeoutError(detail);
  throw errorWith(
    l10n.t('{0} ended without an answer. Check that it is signed in and works in a terminal.', label),
    detail,
  );
}

export function errorWith(message: string, detail: string): UserError {
  return new UserError(detail ? `${message} (${detail})` : message);
}

/** An agent takes one prompt, so earlier turns are written into it. */
export function withHistory(
  history: readonly { readonly role: string; readonly text: string }[],
  message: string,
): string {
  const turns = history.map(({ role, text }) => `${role === 'assistant' ? 'Assistant' : 'User'}: ${text}\n`);
  return turns.length > 0
    ? `Our conversation so far:\n${turns.join('')}\nMy next message:\n${message}`
    : message;
}
