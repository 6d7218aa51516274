import type { ComparedCase, ComparedMetric, Comparison, RemovedTests } from '../../api/types';
import { changeTotals, describeVerdict, labelOfMetric, percent, plural } from '../../base/labels';
import { paint, printable } from '../terminal';

export function comparisonText(comparison: Comparison): string {
  const { baseline, engines, setupChanges, cases, metrics, removed = [] } = comparison;
  const engine = engines.before === engines.after ? engines.after : `${engines.before} → ${engines.after}`;
  const totals = changeTotals(comparison);
  const sections = totals.flatMap(({ change, title }) => {
    const lines =
      change === 'removed'
        ? removed.map(removedLine)
        : cases.filter((one) => one.change === change).map(caseLine);
    const colour = change === 'regressed' ? 'red' : change === 'fixed' ? 'green' : 'yellow';
    return lines.length > 0 && change !== 'new' ? [paint(colour, `${title}:`), ...lines, ''] : [];
  });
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
    totals.map(({ title }) => title).join(', '),
  ].join('\n');
}

function caseLine({ skill, name, file, line, change, reason, before, after }: ComparedCase): string {
  const verdicts = [before, after]
    .flatMap((verdict) => (verdict ? describeVerdict(verdict) : []))
    .join(' → ');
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
  return printable(`  ${skill}: the skill or its tests are gone, so ${plural.cases(cases)} did not run`);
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
