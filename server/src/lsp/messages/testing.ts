import type { TestCase } from '../../testing/case';
import type { Outcome, Status } from '../../testing/result';
import { notification, request } from './message';

export type { Status };

/** A skill that has tests. Its cases are asked for only when someone looks at them. */
export interface TestSuite {
  readonly skillUri: string;
  readonly name: string;
  readonly fileUris: readonly string[];
  readonly cases: number;
  /** How many of the cases could not be read. */
  readonly broken: number;
  /** Changes when any of its cases does. */
  readonly stamp: string;
}

export interface CaseSummary {
  /** The case's identity in every message; it survives edits to other cases. */
  readonly key: string;
  readonly kind: TestCase['kind'];
  readonly name: string;
  /** A few words on what it tests, such as "routes to refund-policy". */
  readonly note: string;
  readonly skillUri: string;
  readonly fileUri: string;
  /** Counts from 0. */
  readonly line: number;
  /** Why it could not be read. */
  readonly error?: string;
}

/** A result without its trace, which can hold whole listings and is fetched on demand. */
export interface CaseReport extends Pick<Outcome, 'status' | 'message' | 'diff'> {
  readonly case: CaseSummary;
  readonly durationMs: number;
  /** The description of the skill that took the query. */
  readonly rival?: { readonly name: string; readonly uri: string; readonly line: number };
  /** The steps of a workflow, or the graded expectations of an eval. */
  readonly parts: readonly CasePart[];
}

export interface CasePart {
  readonly name: string;
  readonly note: string;
  readonly status?: Status;
}

export interface RunRequest {
  readonly keys: readonly string[];
  /** `fresh` asks the model again even where a reply is cached. */
  readonly mode: 'offline' | 'model' | 'fresh';
}

export interface RunPlan {
  readonly model: string;
  /** Counts those that the cache will answer. */
  readonly requests: number;
  readonly usesCache: boolean;
}

export interface ReportView {
  readonly markup: string;
  readonly style: string;
}

export const listTestSuites = request<null, TestSuite[]>('listTestSuites');
export const listTestCases = request<{ readonly skillUris: readonly string[] }, CaseSummary[]>(
  'listTestCases',
);

/** The cases whose result a change to this file can alter. */
export const listAffectedCases = request<{ readonly uri: string }, CaseSummary[]>('listAffectedCases');

export const planModelRun = request<Pick<RunRequest, 'keys'>, RunPlan>('planModelRun');

/** Reports through `caseStarted` and `caseFinished`, also for the cases that a cancel cuts short. */
export const runTests = request<RunRequest, null>('runTests');
export const caseStarted = notification<{ readonly key: string }>('caseStarted');
export const caseFinished = notification<CaseReport>('caseFinished');

/** The trace of the case's latest result, as plain text. */
export const readTrace = request<{ readonly key: string }, string>('readTrace');

/** Of the last run; null before the first. */
export const readReport = request<null, ReportView | null>('readReport');

/** The same report as one self-contained HTML file. */
export const readReportPage = request<null, string>('readReportPage');

export const clearReplyCache = request<null, null>('clearReplyCache');
