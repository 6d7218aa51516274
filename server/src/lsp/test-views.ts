import * as l10n from '@vscode/l10n';
import { describeStep, describeTrial, statusOfGrade, titleOfTrial, workflowStepsOf } from '../api/reports';
import type { CaseResult, LatestResult, RoutingCase, TestCase } from '../api/types';
import { uriOf } from './convert';
import type { CasePart, CaseReport, CaseSummary, LatestReport } from './protocol';

export function summaryOf(testCase: TestCase, key: string): CaseSummary {
  return {
    key,
    kind: testCase.kind,
    name: testCase.name,
    note: noteOf(testCase),
    skillUri: uriOf(testCase.skillFile),
    fileUri: uriOf(testCase.file),
    line: testCase.line - 1,
    error: testCase.kind === 'broken' ? testCase.message : undefined,
  };
}

export function reportOf(result: CaseResult, key: string): CaseReport {
  const { status, doubt, confidence, message, diff, durationMs, rival } = result;
  return {
    case: summaryOf(result.case, key),
    status,
    doubt,
    confidence,
    intent: result.trace.intent,
    message,
    diff,
    durationMs,
    rival: rival && { name: rival.name, uri: uriOf(rival.file), line: rival.line - 1 },
    parts: partsOf(result),
  };
}

export function latestReportOf(latest: LatestResult): LatestReport {
  const { result, key, engine, setup, isOutOfDate, estimate, needsOfflineRun } = latest;
  return {
    ...reportOf(result, key),
    ...{ engine, isOutOfDate, needsOfflineRun },
    model: engine === 'model' || engine === 'agent' ? setup.model : undefined,
    estimate: estimate && { status: estimate.status, doubt: estimate.doubt, message: estimate.message },
  };
}

function partsOf(result: CaseResult): CasePart[] {
  const { grades = [], trials = [] } = result.trace;
  return [
    ...workflowStepsOf(result).map((step) => ({
      name: step.name,
      note: describeStep(step),
      status: step.status,
    })),
    ...grades.map((grade) => ({ name: grade.text, note: grade.evidence, status: statusOfGrade(grade) })),
    ...trials.map((trial) => ({
      name: titleOfTrial(trial),
      note: describeTrial(trial),
      status: trial.status,
    })),
  ];
}

function noteOf(testCase: TestCase): string {
  switch (testCase.kind) {
    case 'routing':
      return describeExpectation(testCase);
    case 'run':
      return l10n.t('script');
    case 'unit':
      return l10n.t('unit test');
    case 'e2e':
      return l10n.t('end to end');
    case 'eval':
      return l10n.t('eval');
    case 'broken':
      return l10n.t('unreadable');
  }
}

function describeExpectation({ expect, skill }: RoutingCase): string {
  if (expect.kind === 'none') return l10n.t('expects no skill');
  if (expect.kind === 'other') return l10n.t('expects anything but this skill');
  return expect.name === skill ? l10n.t('expects this skill') : l10n.t('expects {0}', expect.name);
}
