import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { oneLine } from '../../hosts/listing';
import { HOSTS } from '../../hosts/profiles';
import type { Registry } from '../../project/registry';
import { UserError } from '../../base/faults';
import { runProcess, type ProcessOptions } from '../../base/process';
import { findProgram } from '../../base/programs';
import { DEFAULT_TIMEOUT_SECONDS } from '../models/endpoint';
import { parseJsonObject } from '../models/json';
import { withoutOwnKeys } from '../models/keys';
import { copiesFor, inTemporaryProject } from './copy';
import type { AgentEvent, Driver, Launcher } from './driver';
import { AGENT_IDS, DRIVERS, type AgentId } from './ids';
import { choiceIn, type AgentChoice, type AgentContext } from './choice';

const MAX_STDERR_SHOWN = 400;

export interface AgentQuestion {
  readonly agent: AgentId;
  readonly registry: Registry;
  readonly query: string;
  readonly history?: readonly { readonly role: 'user' | 'assistant'; readonly text: string }[];
  /** The only plugin to install. */
  readonly plugin?: string;
  /** By default, the one that the agent is set to. */
  readonly model?: string;
  readonly timeoutSeconds?: number;
  readonly signal?: AbortSignal;
}

export interface AgentAnswer extends AgentChoice {
  readonly prompt: string;
  /** Its tool calls and words, up to its choice. */
  readonly transcript: string;
  readonly milliseconds: number;
}

export async function installedAgents(): Promise<AgentId[]> {
  const programs = await Promise.all(AGENT_IDS.map(async (id) => (await DRIVERS[id]()).launcher.program));
  return AGENT_IDS.filter((_, position) => findProgram(programs[position] ?? ''));
}

/** Runs the real agent on a copy of the skills. Whatever keeps it from choosing is a `UserError`, never a miss. */
export async function askAgent(question: AgentQuestion): Promise<AgentAnswer> {
  const { agent, registry, model, signal, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = question;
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
  const names = new Set(registry.skills.flatMap((skill) => [skill.name, skill.folderName]));
  const prompt = promptOf(question, launcher, names);
  const { copies, ...copied } = copiesFor(registry, agent, launcher, question.plugin);
  const { args, env, files } = await launcher.invocation([...names]);
  const started = performance.now();
  const answer = await inTemporaryProject({ ...copied.files, ...files }, (cwd) => {
    const context = { label, copies, names, projectName: path.basename(cwd) };
    return runUntilChoice(driver, context, {
      program,
      args: [...args, ...copied.args, ...(model ? [`--model=${model}`] : [])],
      cwd,
      // It signs in through our environment. Claude Code refuses to start inside one of its own sessions.
      env: withoutOwnKeys({ ...process.env, ...env, PWD: cwd, CLAUDECODE: undefined }),
      input: prompt,
      timeoutSeconds,
      signal,
    });
  });
  return { ...answer, prompt, milliseconds: Math.round(performance.now() - started) };
}

function promptOf(
  { query, history = [] }: AgentQuestion,
  { mention }: Launcher,
  names: ReadonlySet<string>,
): string {
  const turns = history.map(({ role, text }) => `${role === 'user' ? 'User' : 'Assistant'}: ${text}\n`);
  const prompt =
    turns.length > 0 ? `Our conversation so far:\n${turns.join('')}\nMy next message:\n${query}` : query;
  const mentions = mention ? [...prompt.matchAll(mention)] : [];
  // The host itself would act on these, and its output would not show it.
  if (/^\s*\/[\w:-]+(\s|$)/.test(prompt) || mentions.some(([, name = '']) => names.has(name))) {
    throw new UserError(
      l10n.t(
        'This request calls a command or a skill by name, so there is nothing to route. Word it as a task.',
      ),
    );
  }
  return prompt;
}

async function runUntilChoice(
  driver: Driver,
  context: AgentContext,
  options: ProcessOptions,
): Promise<AgentChoice & { transcript: string }> {
  let transcript = '';
  let warning = '';
  let choice: AgentChoice | undefined;
  const onLine = (line: string): boolean => {
    // Agents also print notices that are not JSON.
    for (const event of driver.eventsIn(parseJsonObject(line) ?? {})) {
      if (event.kind === 'warning') warning = event.message;
      transcript = appendEvent(transcript, event);
      choice = choiceIn(event, context);
      if (choice) return true;
    }
    return false;
  };
  const { stoppedBy, stderr } = await runProcess({ ...options, onLine });
  if (choice) return { ...choice, transcript: transcript.trim() };
  const message = stoppedBy
    ? l10n.t(
        '{0} did not decide within {1} seconds, so nothing was measured.',
        context.label,
        options.timeoutSeconds,
      )
    : l10n.t(
        '{0} ended without an answer. Check that it is signed in and works in a terminal.',
        context.label,
      );
  const detail = oneLine(warning || stderr.slice(-MAX_STDERR_SHOWN));
  throw new UserError(detail ? `${message} (${detail})` : message);
}

function appendEvent(transcript: string, event: AgentEvent): string {
  if (event.kind === 'text') return transcript + event.text;
  if (event.kind === 'activated') return `${transcript}\n[skill] ${event.name}\n`;
  const call = event.kind === 'tool' ? `\n[${event.tool}] ${event.input}\n` : '';
  // Codex reports a command when it starts, and again when it ends.
  return transcript.endsWith(call) ? transcript : transcript + call;
}
