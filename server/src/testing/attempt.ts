import * as l10n from '@vscode/l10n';
import { shortenMiddle } from '../base/shorten';
import type { Engines } from '../engines/engines';
import type { Intents } from '../engines/intents/store';
import type { Exchange } from '../engines/models/chat';
import { transcriptOf } from '../engines/models/trace';
import type { Json } from '../formats/node';
import type { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import { UserError } from '../base/faults';
import type { ScriptStep } from '../runtime/call';
import { SkillFault } from '../runtime/faults';
import type { CaseBase } from '../skill/tests/case';
import type { RunOptions } from './options';
import type { ModelCall, Outcome, RunSetup, Trace } from './result';

const MAX_TRACED_OUTPUT = 16_000;

/** What all cases of one run share. */
export interface RunContext {
  readonly registry: Registry;
  readonly options: Omit<RunOptions, 'engines'>;
  readonly engines: Engines;
  readonly intents: Intents;
  readonly setup: RunSetup;
  /** One copy of each preamble, as a listing can be far longer than everything else in a result. */
  readonly preambles: Map<string, string>;
}

/** One case on its way. Its trace grows as it goes, so an error keeps what came before. */
export class Attempt {
  /** The result of the skill that the case called. */
  printed: Json | undefined;
  private notes: Pick<Trace, 'intent' | 'candidates' | 'arguments' | 'grades' | 'trials'> = {};
  private readonly steps: ScriptStep[] = [];
  private readonly conversations: (Pick<ModelCall, 'purpose' | 'run'> & { exchanges: Exchange[] })[] = [];

  constructor(
    readonly context: RunContext,
    readonly skill: Skill,
  ) {}

  note(notes: Attempt['notes']): void {
    this.notes = { ...this.notes, ...notes };
  }

  addStep(step: ScriptStep): void {
    this.steps.push({ ...step, stdout: clip(step.stdout), stderr: clip(step.stderr) });
  }

  /** A list to record a conversation in. What is added to it becomes part of the trace. */
  record(purpose: ModelCall['purpose'], run = 0): Exchange[] {
    const exchanges: Exchange[] = [];
    this.conversations.push({ purpose, run: run + 1, exchanges });
    return exchanges;
  }

  get trace(): Trace {
    const calls = this.conversations.flatMap(({ purpose, run, exchanges }) =>
      exchanges.map((exchange) => ({ purpose, run, ...this.callOf(exchange) })),
    );
    return {
      ...this.notes,
      ...(calls.length > 0 && { calls }),
      ...(this.steps.length > 0 && { steps: this.steps }),
    };
  }

  private callOf({ request, reply }: Exchange): Omit<ModelCall, 'purpose' | 'run'> {
    const { preambles } = this.context;
    const preamble = transcriptOf({ request: { ...request, messages: [] } }).prompt;
    if (!preambles.has(preamble)) preambles.set(preamble, preamble);
    return {
      preamble: preambles.get(preamble) ?? preamble,
      ...transcriptOf({ request: { messages: request.messages }, reply }),
      ...(reply && { latencyMs: Math.round(reply.latencyMs), ...reply.usage, isCached: reply.isCached }),
    };
  }
}

/** A case names its skill, so that it can run on another version of the registry. */
export function skillOf(registry: Registry, { skill: name, skillFile }: CaseBase): Skill {
  const namesakes = registry.named(name);
  const skill = namesakes.find(({ file }) => file === skillFile) ?? namesakes[0];
  if (skill) return skill;
  throw new UserError(l10n.t('There is no skill "{0}" to test.', name));
}

export const PASSED: Outcome = { status: 'passed', message: '' };

export function skipped(message: string): Outcome {
  return { status: 'skipped', message };
}

export function needsModel(): Outcome {
  return skipped(l10n.t('This case needs a chat model. Run it with one.'));
}

export function needsTrust(): Outcome {
  return skipped(l10n.t('This case starts a script, and scripts are not allowed in this run.'));
}

/** Rethrows what is neither the skill's fault nor the machine's, such as a cancel. */
export function outcomeOfFault(error: unknown): Outcome {
  if (error instanceof SkillFault) return { status: 'failed', message: error.message.trim() };
  if (error instanceof UserError) return { status: 'errored', message: error.message };
  throw error;
}

export function clip(output: string): string {
  return shortenMiddle(output, MAX_TRACED_OUTPUT, '[…]');
}
