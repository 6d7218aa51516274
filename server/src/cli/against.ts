import { compareRuns } from '../testing/compare/compare';
import {
  CHANGES,
  type Change,
  type ComparedCase,
  type ComparedMetric,
  type Comparison,
  type Verdict,
} from '../testing/compare/comparison';
import { PastSkills } from '../testing/compare/past-skills';
import { readSavedRun, requireCommonCase } from '../testing/compare/saved-run';
import type { Registry } from '../project/registry';
import type { TestCase } from '../skill/tests/case';
import type { RunOptions } from '../testing/options';
import { percent } from '../testing/report/figures';
import type { TestRun } from '../testing/result';
import { toCorePath } from '../base/paths';
import { displayPath } from './selection';
import { EXIT, paint, printable } from './terminal';

/** What `--against` names. */
export interface Earlier {
  readonly name: string;
  readonly source: PastSkills | TestRun;
}

const HEADINGS: Record<Change, readonly [label: string, style: Parameters<typeof paint>[0]]> = {
  regressed: ['regressed', 'red'],
  fixed: ['fixed', 'green'],
  noise: ['within run-to-run noise', 'yellow'],
  undecided: ['no longer decided', 'yellow'],
  unmeasured: ['not measured', 'yellow'],
  new: ['new', 'dim'],
  unchanged: ['unchanged', 'dim'],
};

const METRIC_LABELS: Record<ComparedMetric['name'], string> = {
  passed: 'cases passed',
  precision: 'precision',
  recall: 'recall',
  arguments: 'argument accuracy',
  endToEnd: 'end-to-end success',
  evals: 'evals passed',
  latencyMs: 'median latency (ms)',
  tokens: 'tokens',
};

export async function openAgainst(registry: Registry, name: string): Promise<Earlier> {
  const isSavedRun = /\.json$/i.test(name);
  return {
    name,
    source: await (isSavedRun ? readSavedRun(toCorePath(name)) : PastSkills.at(registry, name)),
  };
}

export async function compareAgainst(
  { name, source }: Earlier,
  cases: readonly TestCase[],
  after: TestRun,
  options: RunOptions,
): Promise<Comparison> {
  if (!(source instanceof PastSkills)) requireCommonCase(source, cases);
  const unwatched = { ...options, onStart: undefined, onResult: undefined };
  const before = source instanceof PastSkills ? await source.run(cases, after, unwatched) : source;
  const comparison = compareRuns(name, before, after);
  return { ...comparison, cases: comparison.cases.map((one) => ({ ...one, file: displayPath(one.file) })) };
}

/** A case that passes today cannot have regressed, and one that is skipped fails no plain run either. */
export function exitCodeOfComparison({ counts, cases }: Comparison): number {
  if (counts.regressed > 0) return EXIT.failed;
  return cases.some(mayHaveRegressed) ? EXIT.unusable : EXIT.fine;
}

/** For standard error, so that no format passes in silence over what was not compared. */
export function noteOnComparison({ baseline, cases, counts }: Comparison): string | undefined {
  const uncompared = counts.unmeasured + counts.undecided;
  const doubtful = cases.filter(mayHaveRegressed).length;
  const failing = cases.filter(({ change, after }) => change === 'new' && after.status === 'failed').length;
  const notes = [
    uncompared > 0 && `Cases that could not be compared with ${baseline}: ${uncompared}.`,
    doubtful > 0 && `Of those, ${doubtful} may have regressed.`,
    failing > 0 && `New cases that fail, with nothing to compare them with: ${failing}.`,
  ];
  return notes.filter(Boolean).join(' ') || undefined;
}

function mayHaveRegressed({ change, after }: ComparedCase): boolean {
  return change === 'unmeasured' && (after.status === 'failed' || after.status === 'errored');
}

export function comparisonText({
  baseline,
  engines,
  setupChanges,
  counts,
  cases,
  metrics,
}: Comparison): string {
  const engine = engines.before === engines.after ? engines.after : `${engines.before} → ${engines.after}`;
  const sections = CHANGES.filter((change) => change !== 'new').flatMap((change) => {
    const [label, style] = HEADINGS[change];
    const lines = cases.filter((one) => one.change === change).map(caseLine);
    return lines.length > 0 ? [paint(style, `${label}:`), ...lines, ''] : [];
  });
  const totals = CHANGES.filter(
    (change) => counts[change] > 0 || change === 'regressed' || change === 'fixed',
  );
  return [
    '',
    paint('bold', printable(`Against ${baseline} (${engine})`)),
    ...(setupChanges.length > 0
      ? [printable(`The runs were set up differently: ${setupChanges.join(', ')}.`)]
      : []),
    '',
    ...sections,
    ...metrics.map(metricLine),
    '',
    totals.map((change) => `${counts[change]} ${HEADINGS[change][0]}`).join(', '),
  ].join('\n');
}

function caseLine({ skill, name, file, line, change, reason, before, after }: ComparedCase): string {
  const verdicts = [before, after].flatMap((verdict) => (verdict ? verdictText(verdict) : [])).join(' → ');
  const lines = [
    `  ${skill}: ${name} (${verdicts})`,
    `    ${file}:${line} ${reason ?? after.message}`.trimEnd(),
  ];
  return lines
    .slice(0, change === 'fixed' ? 1 : 2)
    .map(printable)
    .join('\n');
}

function verdictText({ status, right, runs = 1 }: Verdict): string {
  return runs > 1 ? `${status} ${right}/${runs}` : status;
}

function metricLine({ name, skill, before, after, isNoise }: ComparedMetric): string {
  const isCount = name === 'passed' || name === 'latencyMs' || name === 'tokens';
  const figure = (value: number | null): string =>
    value === null ? 'none' : isCount ? `${value}` : percent(value);
  const label = skill === undefined ? METRIC_LABELS[name] : `${METRIC_LABELS[name]} of ${printable(skill)}`;
  const change = before === after ? `${figure(after)}, unchanged` : `${figure(before)} → ${figure(after)}`;
  return `  ${label}: ${change}${isNoise ? ' (within run-to-run noise)' : ''}`;
}
