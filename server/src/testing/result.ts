import type { HostId } from '../hosts/ids';
import type { Confidence, Intent, RouteResult, Strategy } from '../engines/routing/types';
import type { JsonObject } from '../formats/node';
import type { ScriptStep } from '../runtime/call';
import type { TestCase } from '../skill/tests/case';

export type { ScriptStep };

export const STATUSES = ['passed', 'failed', 'skipped', 'errored'] as const;
/** `errored` is what could not be measured: it is never counted as a miss. */
export type Status = (typeof STATUSES)[number];

export const RUN_FORMAT_VERSION = 1;

/** The choice of a model that named a skill that it was not offered, or of an agent that took a built-in one. */
export const UNLISTED = '(unlisted)';

/** Plain data, as it is saved. */
export interface TestRun {
  readonly version: typeof RUN_FORMAT_VERSION;
  /** ISO 8601. */
  readonly startedAt: string;
  readonly durationMs: number;
  readonly setup: RunSetup;
  readonly isCancelled: boolean;
  /** In the order of the cases. Those that a cancel cut short are `skipped`. */
  readonly results: readonly CaseResult[];
}

export interface RunSetup {
  readonly engine: RouteResult['engine'];
  /** The name of the model or agent. */
  readonly model?: string;
  readonly host: HostId;
  readonly strategy: Strategy;
  readonly runs: number;
  readonly threshold: number;
}

export interface CaseResult extends Outcome {
  readonly case: TestCase;
  readonly durationMs: number;
  readonly trace: Trace;
  /** In results gathered from several runs, where it differs from the whole's. */
  readonly setup?: RunSetup;
  /** Only with `skipped`: it had a result, but its inputs have changed since. */
  readonly isOutOfDate?: boolean;
}

export interface Outcome {
  readonly status: Status;
  /** Why, for all but a plain pass. */
  readonly message: string;
  /** Only with `skipped`. */
  readonly isCancelled?: boolean;
  /** Only with `skipped`: the estimate says that it misses, and no model has confirmed that. */
  readonly doubt?: boolean;
  /** Of the estimate, where there was one. */
  readonly confidence?: Confidence;
  /** Two texts for a diff. */
  readonly diff?: { readonly expected: string; readonly actual: string };
  /** The description of the skill that took the query instead. */
  readonly rival?: { readonly name: string; readonly file: string; readonly line: number };
  readonly routing?: RoutingMeasure;
  /** How many of a model's runs were wholly right, arguments included. Absent where chance plays no part. */
  readonly tally?: RunCount;
  /** For an eval that was also run without the skill. */
  readonly gain?: Gain;
}

/** How often one case came out right. */
export interface RunCount {
  readonly right: number;
  readonly runs: number;
}

/** The share of expectations met each way. */
export interface Gain {
  readonly withSkill: number;
  readonly withoutSkill: number;
}

/** How a result is shown and marked. */
export type ShownStatus = Status | 'doubt';

export function shownStatusOf({ status, doubt }: Pick<Outcome, 'status' | 'doubt'>): ShownStatus {
  return doubt ? 'doubt' : status;
}

export function isDecided({ status }: Pick<Outcome, 'status'>): boolean {
  return status === 'passed' || status === 'failed';
}

/** Present only when the routing was measured. A choice is a skill's name, or null for none. */
export interface RoutingMeasure {
  /** One for each run; offline, one. */
  readonly choices: readonly (string | null)[];
  /** The choice that the verdict rests on. */
  readonly chosen: string | null;
  readonly areArgumentsRight?: boolean;
  /** What the simulation chose, when a real agent made `choices`. */
  readonly simulated?: string | null;
}

export interface Trace {
  /** The one that the ranking used. */
  readonly intent?: Intent;
  readonly candidates?: readonly { readonly name: string; readonly score: number }[];
  /** What the model filled the contract with. */
  readonly arguments?: JsonObject;
  readonly calls?: readonly ModelCall[];
  /** One script, each step of a workflow, or a test runner. */
  readonly steps?: readonly ScriptStep[];
  readonly grades?: readonly Grade[];
  readonly trials?: readonly Trial[];
}

/** One run of an eval in a real agent. */
export interface Trial {
  /** Its name, with the model if one was chosen. */
  readonly agent: string;
  readonly withSkill: boolean;
  /** Counts from 1. */
  readonly run: number;
  readonly status: Status;
  readonly message: string;
  /** Whether the agent took the skill. */
  readonly isLoaded: boolean;
  readonly durationMs: number;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly grades: readonly Grade[];
  /** These two are not kept over a reload of the editor. */
  readonly transcript?: string;
  readonly files?: readonly ProducedFile[];
}

/** A file that the agent made or changed. One that was too large to keep has neither `text` nor `base64`. */
export interface ProducedFile {
  readonly path: string;
  readonly bytes: number;
  readonly text?: string;
  readonly base64?: string;
}

export interface ModelCall {
  readonly purpose: 'route' | 'answer' | 'judge' | 'answer-without-skill' | 'judge-without-skill';
  /** Counts from 1. */
  readonly run: number;
  /** Tools and system prompt. It holds the listing, which is long and the same for many calls. */
  readonly preamble: string;
  readonly prompt: string;
  readonly reply: string;
  /** These are absent when the request failed. A cached reply keeps those of its first time. */
  readonly latencyMs?: number;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly isCached?: boolean;
}

export interface Grade {
  readonly text: string;
  /** Null when it cannot be judged without tools that the model did not have. */
  readonly passed: boolean | null;
  readonly evidence: string;
}
