import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { HOSTS } from '../../hosts/profiles';
import type { Registry } from '../../project/registry';
import { UserError } from '../../base/faults';
import { findProgram } from '../../base/programs';
import { DEFAULT_TIMEOUT_SECONDS } from '../models/endpoint';
import { copiesFor } from './copy';
import type { AgentEvent, Launcher } from './driver';
import { AGENT_IDS, DRIVERS, type AgentId } from './ids';
import { choiceIn, type AgentChoice } from './choice';
import { errorWith, launchAgent, withHistory, type Launch } from './launch';

interface AgentQuestion {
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

interface AgentAnswer extends AgentChoice {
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
  const names = new Set(registry.skills.flatMap((skill) => [skill.name, skill.folderName]));
  const prompt = promptOf(question, launcher, names);
  const { copies, ...copied } = copiesFor(registry, agent, launcher, question.plugin);
  const { args, env, files } = await launcher.invocation([...names]);
  let refusal: string | undefined;
  const launch: Launch = {
    ...{ agent, env, model, timeoutSeconds, signal },
    args: [...args, ...copied.args],
    files: { ...copied.files, ...files },
    input: prompt,
    onEnd: (stderr) => (refusal = driver.refusalIn?.(stderr)),
    timeoutError: (detail) =>
      errorWith(
        l10n.t('{0} did not decide within {1} seconds, so nothing was measured.', label, timeoutSeconds),
        detail,
      ),
  };
  const started = performance.now();
  let transcript = '';
  const choice = await launchAgent(launch, (event, project) => {
    transcript = appendEvent(transcript, event);
    return choiceIn(event, { label, copies, names, projectName: path.basename(project) });
  });
  if (refusal !== undefined && !choice.skill) {
    throw errorWith(
      l10n.t(
        '{0} could not start a command, so its model may have been kept from reading a skill, and nothing was measured. Check that it can run commands in its read-only sandbox.',
        label,
      ),
      refusal,
    );
  }
  const milliseconds = Math.round(performance.now() - started);
  return { ...choice, transcript: transcript.trim(), prompt, milliseconds };
}

function promptOf(
  { query, history = [] }: AgentQuestion,
  { mention }: Launcher,
  names: ReadonlySet<string>,
): string {
  const prompt = withHistory(history, query);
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

function appendEvent(transcript: string, event: AgentEvent): string {
  if (event.kind === 'text') return transcript + event.text;
  if (event.kind === 'activated') return `${transcript}\n[skill] ${event.name}\n`;
  const call = event.kind === 'tool' ? `\n[${event.tool}] ${event.input}\n` : '';
  // Codex reports a command when it starts, and again when it ends.
  return transcript.endsWith(call) ? transcript : transcript + call;
}
