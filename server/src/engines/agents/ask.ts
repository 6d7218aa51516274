import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { oneLine } from '../../hosts/listing';
import { HOSTS } from '../../hosts/profiles';
import type { Registry } from '../../project/registry';
import { UserError } from '../../base/faults';
import { findProgram } from '../../base/programs';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { copiesFor, filesOf, inTemporaryProject } from './copy';
import type { AgentEvent, Driver } from './driver';
import { geminiCli } from './gemini-cli';
import { AGENT_IDS, type AgentId } from './ids';
import { outcomeOf, type AgentChoice, type AgentContext } from './outcome';
import { runUntil, type Launch } from './run';

const DRIVERS: Record<AgentId, Driver> = { 'claude-code': claudeCode, codex, 'gemini-cli': geminiCli };
const DEFAULT_TIMEOUT_MS = 120_000;

export interface AgentQuestion {
  readonly agent: AgentId;
  readonly registry: Registry;
  readonly query: string;
  readonly history?: readonly { readonly role: 'user' | 'assistant'; readonly text: string }[];
  /** By default, the one that the agent is set to. */
  readonly model?: string;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

export interface AgentAnswer extends AgentChoice {
  readonly prompt: string;
  /** Its tool calls and words, up to the outcome. */
  readonly transcript: string;
  readonly milliseconds: number;
}

export function installedAgents(): AgentId[] {
  return AGENT_IDS.filter((agent) => findProgram(DRIVERS[agent].program));
}

/** Runs the real agent on a copy of the skills. Whatever keeps it from choosing is a `UserError`, never a miss. */
export async function askAgent(question: AgentQuestion): Promise<AgentAnswer> {
  const { agent, registry, model, timeoutMs = DEFAULT_TIMEOUT_MS } = question;
  const [driver, { label }] = [DRIVERS[agent], HOSTS[agent]];
  const program = findProgram(driver.program);
  if (!program) {
    throw new UserError(
      l10n.t(
        '{0} is not installed: there is no "{1}" on the PATH. Install it, or choose a model.',
        label,
        driver.program,
      ),
    );
  }
  const names = new Set(registry.skills.flatMap((skill) => [skill.name, skill.folderName]));
  const prompt = promptOf(question, names);
  const copies = copiesFor(registry, agent);
  const { skillsFolder } = driver;
  const { args, env, files } = driver.invocation([...names]);
  const started = performance.now();
  const answer = await inTemporaryProject({ ...filesOf(copies, skillsFolder), ...files }, (cwd) => {
    const launch = { program, args: model ? [...args, `--model=${model}`] : args, cwd, env, input: prompt };
    const setting = { label, copies, names, skillsFolder, projectName: path.basename(cwd) };
    return watch(driver, setting, { ...launch, timeoutMs, signal: question.signal });
  });
  return { ...answer, prompt, milliseconds: Math.round(performance.now() - started) };
}

function promptOf({ agent, query, history = [] }: AgentQuestion, names: ReadonlySet<string>): string {
  const turns = history.map(({ role, text }) => `${role === 'user' ? 'User' : 'Assistant'}: ${text}\n`);
  const prompt =
    turns.length > 0 ? `Our conversation so far:\n${turns.join('')}\nMy next message:\n${query}` : query;
  const mentions = agent === 'codex' ? [...prompt.matchAll(/\$([\w-]+)/g)] : [];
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

async function watch(
  driver: Driver,
  setting: AgentContext,
  launch: Launch,
): Promise<AgentChoice & { transcript: string }> {
  let transcript = '';
  let trouble = '';
  const end = await runUntil(launch, (line) => {
    for (const event of driver.eventsIn(line)) {
      if (event.kind === 'trouble') trouble = event.message;
      transcript = extended(transcript, event);
      const outcome = outcomeOf(event, setting);
      if (outcome) return outcome;
    }
    return undefined;
  });
  if ('result' in end) return { ...end.result, transcript: transcript.trim() };
  const message = end.isTimedOut
    ? l10n.t(
        '{0} did not decide within {1} seconds, so nothing was measured.',
        setting.label,
        launch.timeoutMs / 1000,
      )
    : l10n.t(
        '{0} ended without an answer. Check that it is signed in and works in a terminal.',
        setting.label,
      );
  const said = oneLine(trouble || end.complaint);
  throw new UserError(said ? `${message} (${said})` : message);
}

function extended(transcript: string, event: AgentEvent): string {
  if (event.kind === 'said') return transcript + event.text;
  if (event.kind === 'activated') return `${transcript}\n[skill] ${event.name}\n`;
  const call = event.kind === 'tool' ? `\n[${event.tool}] ${event.input}\n` : '';
  // Codex reports a command when it starts, and again when it ends.
  return transcript.endsWith(call) ? transcript : transcript + call;
}
