import type { CallError } from '../../api/run';
import type { FormField } from '../../api/run-form';
import type { JsonObject, ScriptStep } from '../../api/types';
import type { CheckedEdit } from './edits';
import { request } from './message';

export type { FormField };

export interface RunForm {
  readonly name: string;
  readonly description: string;
  readonly fields: readonly FormField[];
}

/** The text of each field or, for a form without fields, all arguments as JSON. */
export type TypedInput = Readonly<Record<string, string>> | string;

/** Its JSON is text, so that no number is rounded. */
export interface CallView {
  readonly error?: CallError;
  readonly printed: string;
  readonly fallback?: string;
  readonly latencyMs: number;
  readonly steps: readonly (Omit<ScriptStep, 'input'> & { readonly input: string })[];
  /** Absent when the result cannot be saved as a test. */
  readonly testCase?: JsonObject;
}

export const readRunForm = request<{ readonly uri: string }, RunForm>('readRunForm');

export const callSkill = request<{ readonly uri: string; readonly typed: TypedInput }, CallView>('callSkill');

export const addRunCase = request<{ readonly uri: string; readonly testCase: JsonObject }, CheckedEdit>(
  'addRunCase',
);
