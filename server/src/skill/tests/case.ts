import type { JsonObject } from '../../formats/node';
import type { ExactCheck } from './checks';

export const CASE_KINDS = ['routing', 'run', 'unit', 'e2e', 'eval'] as const;

/** Plain data, tied to no registry, so that the same cases can run on the skills of another commit. */
export type TestCase = RoutingCase | ScriptCase | UnitCase | EndToEndCase | EvalCase | BrokenCase;

export interface Turn {
  readonly role: 'user' | 'assistant';
  readonly text: string;
}

export interface CaseBase {
  /** Survives edits to other cases, and a move of the whole project. */
  readonly id: string;
  readonly name: string;
  /** The name of the skill whose tests hold the case, and that skill's `file`. */
  readonly skill: string;
  readonly skillFile: string;
  readonly file: string;
  /** Counts from 1. */
  readonly line: number;
}

/** `other` is met by anything but the case's own skill, no skill included. `alternatives` pass as `name` does. */
export type Expectation =
  | {
      readonly kind: 'skill';
      readonly name: string;
      readonly plugin?: string;
      readonly alternatives?: readonly string[];
    }
  | { readonly kind: 'none' }
  | { readonly kind: 'other' };

export interface RequestCase extends CaseBase {
  readonly query: string;
  readonly history?: readonly Turn[];
  /** A subset of the arguments that the model should fill in. */
  readonly arguments?: JsonObject;
}

export interface RoutingCase extends RequestCase {
  readonly kind: 'routing';
  readonly expect: Expectation;
  /** How much it counts in precision and recall; 1 when absent. */
  readonly weight?: number;
  readonly isModelWritten?: boolean;
}

export interface ScriptExpectation {
  /** A subset of the printed result, which must be a success unless this names its failure. */
  readonly output?: JsonObject;
  /** The contract must refuse the input: for any reason, or for the parameter of this name. */
  readonly refused?: true | string;
  readonly timeoutSeconds?: number;
}

interface ScriptCase extends CaseBase, ScriptExpectation {
  readonly kind: 'run';
  /** This, `output` and `arguments` may hold an `ExactNumber` wherever a number may stand. */
  readonly input: JsonObject;
}

export interface EndToEndCase extends RequestCase, ScriptExpectation {
  readonly kind: 'e2e';
  /** Has the model answer from the result. That answer must be true to the result, and meet these. */
  readonly answer?: Pick<EvalCase, 'expectations' | 'checks'>;
}

export interface UnitCase extends CaseBase {
  readonly kind: 'unit';
  readonly runner: 'pytest' | 'node';
  /** Stands for all tests of a file whose names are known only once it runs. */
  readonly isWholeFile?: boolean;
}

export interface EvalCase extends CaseBase {
  readonly kind: 'eval';
  readonly prompt: string;
  readonly expectedOutput?: string;
  readonly expectations: readonly string[];
  readonly checks?: readonly ExactCheck[];
  /** As written: relative to the skill. */
  readonly files: readonly string[];
  /** What the file itself says the case needs beyond reading files. */
  readonly needs?: string;
  /** What it needs that a run in a real agent lacks too. */
  readonly unsupported?: string;
  /** Keys that state an expectation in terms that only the file's own runner knows. */
  readonly ungradedKeys?: readonly string[];
  /** Prepares the agent's project. As written: relative to the case's file. */
  readonly setupScript?: string;
  /** The case wants the agent to do without the skill. */
  readonly avoidsSkill?: boolean;
}

/** A file or case that could not be read. It always ends `errored`, so it is never passed over in silence. */
export interface BrokenCase extends CaseBase {
  readonly kind: 'broken';
  readonly message: string;
}

export function isRoutingCase(testCase: TestCase): testCase is RoutingCase {
  return testCase.kind === 'routing';
}

/** Whether this choice passes the routing case; null is no skill. */
export function isExpected({ expect, skill }: RoutingCase, chosen: string | null): boolean {
  if (expect.kind === 'other') return chosen !== skill;
  if (expect.kind === 'none' || chosen === null) return expect.kind === 'none' && chosen === null;
  return chosen === expect.name || expect.alternatives?.includes(chosen) === true;
}
