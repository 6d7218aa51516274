import type { Suite } from '../../api/suites';
import type { RunPlan } from '../../api/tests';
import type { CaseResult, Engine, Status, TestCase } from '../../api/types';
import { notification, request } from './message';

export type { RunPlan, Status };

/** Its cases are asked for only when someone looks at them. */
export interface TestSuite extends Omit<Suite, 'file' | 'testFiles'> {
  readonly skillUri: string;
  readonly fileUris: readonly string[];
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
export interface CaseReport extends Pick<CaseResult, 'status' | 'doubt' | 'confidence' | 'message' | 'diff'> {
  readonly intent?: CaseResult['trace']['intent'];
  readonly case: CaseSummary;
  readonly durationMs: number;
  /** The description of the skill that took the query. */
  readonly rival?: { readonly name: string; readonly uri: string; readonly line: number };
  /** The steps of a workflow, or the graded expectations of an eval. */
  readonly parts: readonly CasePart[];
}

/** What to show for a case, whichever run it came from. */
export interface LatestReport extends CaseReport {
  readonly engine: Engine;
  /** The name of the model or agent that decided it. */
  readonly model?: string;
  /** Something that it rested on has changed, so `status` says only how it once ended. */
  readonly isOutOfDate: boolean;
  /** A current estimate, newer than the model's result that it does not replace. */
  readonly estimate?: Pick<CaseResult, 'status' | 'doubt' | 'message'>;
  readonly needsOfflineRun: boolean;
}

export interface FinishedCase extends CaseReport {
  readonly isCancelled?: boolean;
  /** An earlier result, if this one was cancelled or is weaker. */
  readonly latest?: LatestReport;
}

interface ResultsRequest {
  /** The disk may have changed without a word from the file watcher. */
  readonly rereads?: boolean;
  /** That of the list which the client holds. */
  readonly stamp?: string;
  /** Scripts that a run would save first. */
  readonly unsavedUris?: readonly string[];
}

interface ResultList {
  readonly stamp: string;
  /** Absent when the stamp is the one that was sent. */
  readonly results?: readonly LatestReport[];
  /** Rises when the disk changes, but not while a file is only edited. */
  readonly diskRevision: number;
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

export const planModelRun = request<Pick<RunRequest, 'keys'>, RunPlan & { usesCache: boolean }>(
  'planModelRun',
);

/** Reports through `caseStarted` and `caseFinished`, also for the cases that a cancel cuts short. */
export const runTests = request<RunRequest, void>('runTests');
export const caseStarted = notification<{ readonly key: string }>('caseStarted');
export const caseFinished = notification<FinishedCase>('caseFinished');

export const listResults = request<ResultsRequest, ResultList>('listResults');
/** Results rest on settings and intents too. */
export const settingsApplied = notification<null>('settingsApplied');
export const clearResults = request<null, void>('clearResults');

/** The trace of the case's latest result, as plain text. */
export const readTrace = request<{ readonly key: string }, string>('readTrace');

/** Of every case's latest result; null before the first run. */
export const readReport = request<null, ReportView | null>('readReport');

/** The same report as one self-contained HTML file. */
export const readReportPage = request<null, string>('readReportPage');

export const clearReplyCache = request<null, void>('clearReplyCache');

/** The author saved or created these, so no script wrote them. */
export const filesSaved = notification<{ readonly uris: readonly string[] }>('filesSaved');
