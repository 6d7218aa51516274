import { CHANGES, percent } from '../../api/reports';
import type {
  Change,
  ComparedCase,
  ComparedMetric,
  Comparison,
  CaseVerdict,
  RemovedTests,
} from '../../api/types';
import { labelOfMetric, labelOfStatus } from '../../base/labels';
import { counted } from '../check/report';
import { paint, printable } from '../terminal';

const HEADINGS: Record<Change, readonly [label: string, style: Parameters<typeof paint>[0]]> = {
  regressed: ['regressed', 'red'],
  fixed: ['fixed', 'green'],
  noise: ['changed, perhaps by chance', 'yellow'],
  undecided: ['now skipped or in doubt', 'yellow'],
  unmeasured: ['not measured', 'yellow'],
  new: ['new', 'dim'],
  unchanged: ['unchanged', 'dim'],
};

export function comparisonText({
  baseline,
  engines,
  setupChanges,
  counts,
  cases,
  metrics,
  removed = [],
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
    ...(removed.length > 0 ? [paint('yellow', 'removed:'), ...removed.map(removedLine), ''] : []),
    ...metrics.map(metricLine),
    '',
    [
      ...totals.map((change) => `${counts[change]} ${HEADINGS[change][0]}`),
      ...(removed.length > 0 ? [`${removed.reduce((sum, one) => sum + one.cases, 0)} removed`] : []),
    ].join(', '),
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

function removedLine({ skill, cases }: RemovedTests): string {
  return printable(`  ${skill}: the skill or its tests are gone, so ${counted(cases, 'case')} did not run`);
}

function verdictText({ status, doubt, right, runs = 1 }: CaseVerdict): string {
  if (doubt) return labelOfStatus('doubt');
  return runs > 1 ? `${status} ${right}/${runs}` : status;
}

function metricLine({ name, skill, before, after, isNoise }: ComparedMetric): string {
  const isCount = name === 'passed' || name === 'latencyMs' || name === 'tokens';
  const figure = (value: number | null): string =>
    value === null ? 'none' : isCount ? `${value}` : percent(value);
  const metric = `${labelOfMetric(name).toLowerCase()}${name === 'latencyMs' ? ' (ms)' : ''}`;
  const label = skill === undefined ? metric : `${metric} of ${printable(skill)}`;
  const change = before === after ? `${figure(after)}, unchanged` : `${figure(before)} → ${figure(after)}`;
  return `  ${label}: ${change}${isNoise ? ' (could be chance)' : ''}`;
}
