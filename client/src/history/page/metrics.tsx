import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { labelOfMetric, percent } from '../../../../server/src/base/labels';
import type { ComparedMetric, MetricName } from '../../../../server/src/lsp/protocol';

const COSTS: readonly MetricName[] = ['latencyMs', 'tokens'];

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
            {labelOfMetric(metric.name)}
            {metric.skill !== undefined && <span class="muted">{` · ${metric.skill}`}</span>}
          </td>
          <td>{figureOf(metric.name, metric.before)}</td>
          <td class={styleOf(metric)}>{figureOf(metric.name, metric.after)}</td>
          <td class="muted">{metric.isNoise && l10n.t('could be chance')}</td>
        </tr>
      ))}
    </table>
  );
}

function figureOf(name: MetricName, value: number | null): string {
  if (value === null) return '–';
  if (name === 'latencyMs') return l10n.t('{0} ms', value);
  return name === 'passed' || COSTS.includes(name) ? `${value}` : percent(value);
}

function styleOf({ name, before, after, isNoise }: ComparedMetric): string | undefined {
  if (isNoise || COSTS.includes(name) || before === null || after === null || before === after)
    return undefined;
  return after > before ? 'good' : 'error';
}
