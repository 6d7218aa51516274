import * as l10n from '@vscode/l10n';
import { describeCounts, duration, labelOfMetric, percent } from '../../base/labels';
import type { Confidence } from '../../engines/routing/types';
import { HOSTS } from '../../hosts/profiles';
import type { Metrics, Tally } from '../metrics';
import type { CaseResult, RunSetup, ShownStatus } from '../result';

// The words and numbers that the terminal and the report share.

export function describeConfidence(confidence: Confidence): string {
  return {
    firm: l10n.t('firm confidence'),
    weak: l10n.t('weak confidence'),
    none: l10n.t('no confidence'),
  }[confidence];
}

export interface Figure {
  readonly label: string;
  readonly value: string;
  readonly detail: string;
}

/** Only what was measured. */
export function figuresOf(metrics: Metrics): Figure[] {
  const { truePositives, routing, endToEnd, evals, gain, agreement, latencyMs, tokens, requests } = metrics;
  const decided = routing.passed + routing.failed;
  const share = (
    label: string,
    part: number,
    whole: number,
    detail = l10n.t('{0} of {1}', part, whole),
  ): Figure | false => whole > 0 && { label, value: percent(part / whole), detail };
  const taken = truePositives + metrics.falsePositives;
  const wanted = truePositives + metrics.falseNegatives;
  return [
    share(
      labelOfMetric('precision'),
      truePositives,
      taken,
      l10n.t('{0} of {1} choices of a skill were right', truePositives, taken),
    ),
    share(
      labelOfMetric('recall'),
      truePositives,
      wanted,
      l10n.t('{0} of {1} requests reached their skill', truePositives, wanted),
    ),
    decided > 0 &&
      decided < routing.total &&
      share(
        l10n.t('Routing measured'),
        decided,
        routing.total,
        l10n.t('{0} of {1} cases; the others count in neither figure', decided, routing.total),
      ),
    share(labelOfMetric('arguments'), metrics.arguments.passed, metrics.arguments.total),
    share(labelOfMetric('endToEnd'), endToEnd.passed, endToEnd.total),
    share(labelOfMetric('evals'), evals.passed, evals.total),
    gain && {
      label: l10n.t('Expectations met'),
      value: percent(gain.withSkill),
      detail: l10n.t('{0} without the skill', percent(gain.withoutSkill)),
    },
    agreement && share(l10n.t('Simulation matched the agent'), agreement.agreed, agreement.compared),
    latencyMs && {
      label: labelOfMetric('latencyMs'),
      value: duration(latencyMs.median),
      detail: l10n.t(
        '95% within {0}; requests: {1}, from the cache: {2}',
        duration(latencyMs.p95),
        requests.total,
        requests.cached,
      ),
    },
    tokens.input + tokens.output > 0 && {
      label: labelOfMetric('tokens'),
      value: count(tokens.input + tokens.output),
      detail: l10n.t('{0} in, {1} out', count(tokens.input), count(tokens.output)),
    },
  ].flatMap((figure) => figure || []);
}

/** How many cases were ranked with an intent, and whose. Empty for none. */
export function intentFigures(results: readonly CaseResult[]): Figure[] {
  const intents = results.flatMap(({ trace }) => trace.intent ?? []);
  const detail = [...new Set(intents.flatMap(({ model }) => model ?? []))].join(', ');
  return intents.length > 0 ? [{ label: l10n.t('Intents used'), value: count(intents.length), detail }] : [];
}

export function describeSetup({ engine, model = '', host, strategy, runs, threshold }: RunSetup): string {
  const { label } = HOSTS[host];
  if (engine === 'offline') return l10n.t('offline estimate, host: {0}', label);
  if (engine === 'embeddings') return l10n.t('estimate with embeddings, host: {0}', label);
  const repeats =
    runs === 1
      ? l10n.t('asked once per case')
      : l10n.t('asked {0} times per case; a skill needs {1} of the answers', runs, percent(threshold));
  return engine === 'agent'
    ? l10n.t('the real {0}, {1}', model, repeats)
    : l10n.t('{0}, host: {1}, strategy: {2}, {3}', model, label, strategy, repeats);
}

export function describeTally(tally: Tally): string {
  const counts = { ...tally, doubt: tally.doubts, skipped: tally.skipped - tally.doubts };
  return describeCounts(counts, ['passed', 'failed', 'errored', 'doubt', 'skipped']) || l10n.t('no case ran');
}

export function worstOf(tally: Tally): ShownStatus {
  const counts = { ...tally, doubt: tally.doubts };
  return (
    (['failed', 'errored', 'doubt', 'passed'] as const).find((status) => counts[status] > 0) ?? 'skipped'
  );
}

function count(amount: number): string {
  return amount.toLocaleString('en');
}
