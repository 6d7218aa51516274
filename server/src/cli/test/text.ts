import {
  agentTable,
  describeConfidence,
  describeSetup,
  describeTally,
  figuresOf,
  intentFigures,
  metricsOf,
  shownStatusOf,
  tallyOf,
  workflowStepsOf,
  worstOf,
  type Figure,
} from '../../api/reports';
import type { CaseResult, ScriptStep, ShownStatus, TestRun } from '../../api/types';
import { groupBy } from '../../base/group-by';
import { duration, labelOfIntent, MARKS } from '../../base/labels';
import { displayPath } from '../selection';
import { paint, print, printable, table } from '../terminal';

const COLOURS = {
  passed: 'green',
  failed: 'red',
  skipped: 'dim',
  errored: 'yellow',
  doubt: 'yellow',
} as const;
const MAX_MESSAGE_LINES = 12;

export function printRun(run: TestRun, isVerbose: boolean): void {
  const { results } = run;
  const explained = new Set<string>();
  for (const [skill, own] of groupBy(results, (result) => result.case.skill)) {
    const tally = tallyOf(own);
    print(
      `${markOf(worstOf(tally))} ${paint('bold', printable(skill))}  ${paint('dim', describeTally(tally))}`,
    );
    for (const result of own) {
      // One unreachable model errors every case alike, and needs telling once.
      const isRepeat =
        result.status === 'errored' && result.case.kind !== 'broken' && explained.has(result.message);
      if (result.status === 'errored') explained.add(result.message);
      if (
        isVerbose ||
        result.doubt ||
        result.status === 'failed' ||
        (result.status === 'errored' && !isRepeat)
      )
        printCase(result);
    }
  }
  print('');
  if (!isVerbose) printUnmeasured(results);
  const metrics = metricsOf(results);
  if (metrics.agents) print([...table(agentTable(metrics.agents), 'dim'), ''].join('\n'));
  const rows = [
    ...routingRows(run),
    ...figuresOf(metrics),
    ...intentFigures(results),
    { label: 'Cases', value: describeTally(metrics), detail: duration(run.durationMs) },
  ];
  const width = Math.max(...rows.map(({ label }) => label.length));
  for (const { label, value, detail } of rows)
    print(`${label.padEnd(width)}  ${printable(value)} ${detail && paint('dim', `(${detail})`)}`.trimEnd());
}

/** A row for each set-up, so that an estimate's pass is never credited to a model. */
function routingRows({ results, setup: whole }: TestRun): Figure[] {
  const routed = results.filter((result) => result.case.kind === 'routing');
  return [...groupBy(routed, ({ setup = whole }) => describeSetup(setup))].map(([value, { length }]) => ({
    label: 'Routing',
    value,
    detail: length < routed.length ? `${length} of ${routed.length}` : '',
  }));
}

function printCase(result: CaseResult): void {
  const { case: testCase, status, message, rival, confidence, trace } = result;
  const estimate = confidence ? paint('dim', `  (${describeConfidence(confidence)})`) : '';
  print(
    `  ${markOf(shownStatusOf(result))} ${paint('dim', testCase.kind)} ${printable(testCase.name)}${estimate}`,
  );
  const details = [
    ...message
      .split('\n')
      .filter((line) => line.trim())
      .slice(0, MAX_MESSAGE_LINES),
    ...(trace.intent ? [`${labelOfIntent(trace.intent)}: ${trace.intent.text}`] : []),
    ...workflowStepsOf(result).map(lineOfStep),
    ...(status === 'passed' ? [] : [`case: ${displayPath(testCase.file)}:${testCase.line}`]),
    ...(rival ? [`description of ${rival.name}: ${displayPath(rival.file)}:${rival.line}`] : []),
  ];
  for (const detail of details) print(`    ${paint('dim', '│')} ${printable(detail)}`);
}

function lineOfStep({
  name,
  status = 'passed',
  isStarted,
  resultCode,
  exitCode,
  durationMs,
}: ScriptStep): string {
  const ending = `${resultCode ?? `exit ${exitCode ?? 'by signal'}`}, ${duration(durationMs)}`;
  return `${MARKS[status]} step ${name}: ${isStarted === false ? 'no script ran' : ending}`;
}

/** Counts the skipped cases and repeated errors by reason, without the particulars in brackets. */
function printUnmeasured(results: readonly CaseResult[]): void {
  const unmeasured = results.filter(
    ({ status, doubt }) => (status === 'skipped' && !doubt) || status === 'errored',
  );
  const reasonOf = ({ status, message }: CaseResult): string =>
    `${status}: ${status === 'skipped' ? message.replace(/ \(.*\)/s, '') : message}`;
  const lines = [...groupBy(unmeasured, reasonOf)].flatMap(([reason, [first, ...others]]) =>
    first && (first.status === 'skipped' || others.length > 0)
      ? [`${markOf(first.status)} ${others.length + 1} ${printable(reason)}`]
      : [],
  );
  if (lines.length > 0) print(`${lines.join('\n')}\n`);
}

function markOf(status: ShownStatus): string {
  return paint(COLOURS[status], MARKS[status]);
}
