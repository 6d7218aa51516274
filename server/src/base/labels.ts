import * as l10n from '@vscode/l10n';

// Words that the server, the extension and its pages share. This runs in a browser too, so it imports nothing else.

/** A number with its noun, for a sentence whose verb does not depend on the number. */
export const plural = {
  cases: (count: number): string => (count === 1 ? l10n.t('1 case') : l10n.t('{0} cases', count)),
  days: (count: number): string => (count === 1 ? l10n.t('1 day') : l10n.t('{0} days', count)),
  errors: (count: number): string => (count === 1 ? l10n.t('1 error') : l10n.t('{0} errors', count)),
  files: (count: number): string => (count === 1 ? l10n.t('1 file') : l10n.t('{0} files', count)),
  intents: (count: number): string => (count === 1 ? l10n.t('1 intent') : l10n.t('{0} intents', count)),
  logs: (count: number): string => (count === 1 ? l10n.t('1 log') : l10n.t('{0} logs', count)),
  problems: (count: number): string => (count === 1 ? l10n.t('1 problem') : l10n.t('{0} problems', count)),
  queries: (count: number): string => (count === 1 ? l10n.t('1 query') : l10n.t('{0} queries', count)),
  requests: (count: number): string => (count === 1 ? l10n.t('1 request') : l10n.t('{0} requests', count)),
  skills: (count: number): string => (count === 1 ? l10n.t('1 skill') : l10n.t('{0} skills', count)),
  times: (count: number): string => (count === 1 ? l10n.t('once') : l10n.t('{0} times', count)),
  uses: (count: number): string => (count === 1 ? l10n.t('1 use') : l10n.t('{0} uses', count)),
  warnings: (count: number): string => (count === 1 ? l10n.t('1 warning') : l10n.t('{0} warnings', count)),
};

const STATUS_LABELS = {
  passed: () => l10n.t('passed'),
  failed: () => l10n.t('failed'),
  errored: () => l10n.t('errored'),
  doubt: () => l10n.t('in doubt'),
  skipped: () => l10n.t('skipped'),
  outOfDate: () => l10n.t('out of date'),
};

export const MARKS: Readonly<Record<keyof typeof STATUS_LABELS, string>> = {
  passed: '✓',
  failed: '✗',
  errored: '!',
  doubt: '?',
  skipped: '○',
  outOfDate: '↻',
};

export function labelOfStatus(status: keyof typeof STATUS_LABELS): string {
  return STATUS_LABELS[status]();
}

/** Such as "6 passed". */
export function countWithStatus(count: number, status: keyof typeof STATUS_LABELS): string {
  return {
    passed: l10n.t('{0} passed', count),
    failed: l10n.t('{0} failed', count),
    errored: l10n.t('{0} errored', count),
    doubt: l10n.t('{0} in doubt', count),
    skipped: l10n.t('{0} skipped', count),
    outOfDate: l10n.t('{0} out of date', count),
  }[status];
}

/** Such as "6 passed, 1 failed": those of the `statuses` that occur, in their order. */
export function describeCounts<Status extends keyof typeof STATUS_LABELS>(
  counts: Readonly<Record<Status, number>>,
  statuses: readonly Status[],
): string {
  return statuses
    .flatMap((status) => (counts[status] > 0 ? countWithStatus(counts[status], status) : []))
    .join(', ');
}

/** Such as "failed 1/3", for one side of a comparison. */
export function describeVerdict(verdict: {
  readonly status: keyof typeof STATUS_LABELS;
  readonly doubt?: boolean;
  readonly right?: number;
  readonly runs?: number;
}): string {
  const { status, doubt, right, runs = 1 } = verdict;
  if (doubt) return labelOfStatus('doubt');
  return runs > 1 ? `${labelOfStatus(status)} ${right}/${runs}` : labelOfStatus(status);
}

const CHANGE_TITLES = {
  regressed: (count: number) => l10n.t('{0} regressed', count),
  fixed: (count: number) => l10n.t('{0} fixed', count),
  noise: (count: number) => l10n.t('{0} changed, perhaps by chance', count),
  undecided: (count: number) => l10n.t('{0} now skipped or in doubt', count),
  unmeasured: (count: number) => l10n.t('{0} not measured', count),
  new: (count: number) => l10n.t('{0} new', count),
  unchanged: (count: number) => l10n.t('{0} unchanged', count),
  removed: (count: number) => l10n.t('{0} removed', count),
};
type Change = keyof typeof CHANGE_TITLES;

/** A comparison's totals, in the order of its sections. Regressions and fixes are there even at 0. */
export function changeTotals(comparison: {
  readonly counts: Readonly<Record<Exclude<Change, 'removed'>, number>>;
  readonly removed?: readonly { readonly cases: number }[];
}): { change: Change; count: number; title: string }[] {
  const removed = (comparison.removed ?? []).reduce((sum, { cases }) => sum + cases, 0);
  const counts = { ...comparison.counts, removed };
  return (Object.keys(CHANGE_TITLES) as Change[])
    .filter((change) => counts[change] > 0 || change === 'regressed' || change === 'fixed')
    .map((change) => ({ change, count: counts[change], title: CHANGE_TITLES[change](counts[change]) }));
}

const METRIC_LABELS = {
  passed: () => l10n.t('Cases passed'),
  precision: () => l10n.t('Precision'),
  recall: () => l10n.t('Recall'),
  arguments: () => l10n.t('Argument accuracy'),
  endToEnd: () => l10n.t('End-to-end success'),
  evals: () => l10n.t('Evals passed'),
  latencyMs: () => l10n.t('Median latency'),
  tokens: () => l10n.t('Tokens'),
};

export function labelOfMetric(name: keyof typeof METRIC_LABELS): string {
  return METRIC_LABELS[name]();
}

export function labelOfIntent({ model }: { readonly model?: string }): string {
  return model ? l10n.t('Intent, by {0}', model) : l10n.t('Intent');
}

/** Rounded down, so that nothing short of all reads as 100%. */
export function percent(share: number): string {
  return `${Math.floor(share * 1000 + 1e-9) / 10}%`;
}

export function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** Why improving a description ended with no proposal. */
export function whyNoRewrite({ kind, unmeasured }: { kind: string; unmeasured: readonly string[] }): string {
  if (kind === 'nothing-to-fix')
    return l10n.t(
      'Every training case passes and nothing overlaps, so there is nothing to learn from. Add harder cases.',
    );
  return unmeasured.length > 0
    ? l10n.t('Nothing is proposed, but not everything could be measured.')
    : l10n.t('No acceptable rewrite did better on the held-out cases, so nothing is proposed.');
}
