import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import type { ComparedMetric, MetricName } from '../../../../server/src/lsp/protocol';

const COSTS: readonly MetricName[] = ['latencyMs', 'tokens'];
const PERCENT = new Intl.NumberFormat('en', {
  style: 'percent',
  maximumFractionDigits: 1,
  roundingMode: 'floor',
});

export function Metrics({ metrics }: { metrics: readonly ComparedMetric[] }): JSX.Element {
  return (
    <table>
      <tr>
        <td />
        <th>{l10n.t('Before')}</th>
        <th>{l10n.t('After')}</th>
        <td />
      </tr>
      {metrics.map((metric) => (
        <tr>
          <td>
            {labelOf(metric.name)}
            {metric.skill !== undefined && <span class="muted">{` · ${metric.skill}`}</span>}
          </td>
          <td>{figureOf(metric.name, metric.before)}</td>
          <td class={styleOf(metric)}>{figureOf(metric.name, metric.after)}</td>
          <td class="muted">{metric.isNoise && l10n.t('within run-to-run noise')}</td>
        </tr>
      ))}
    </table>
  );
}

function labelOf(name: MetricName): string {
  return {
    passed: l10n.t('Cases passed'),
    precision: l10n.t('Precision'),
    recall: l10n.t('Recall'),
    arguments: l10n.t('Argument accuracy'),
    endToEnd: l10n.t('End-to-end success'),
    evals: l10n.t('Evals passed'),
    latencyMs: l10n.t('Median latency (ms)'),
    tokens: l10n.t('Tokens'),
  }[name];
}

function figureOf(name: MetricName, value: number | null): string {
  if (value === null) return '–';
  return name === 'passed' || COSTS.includes(name) ? `${value}` : PERCENT.format(value);
}

function styleOf({ name, before, after, isNoise }: ComparedMetric): string | undefined {
  if (isNoise || COSTS.includes(name) || before === null || after === null || before === after)
    return undefined;
  return after > before ? 'good' : 'error';
}
