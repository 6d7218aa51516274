import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { labelOfStatus, plural } from '../../../../server/src/base/labels';
import type { Change, ComparedCase, Comparison, CaseVerdict } from '../../../../server/src/lsp/protocol';
import { mount, send, useMessages } from '../../webview/page';
import { Metrics } from './metrics';

const SECTIONS: readonly { change: Change; style: string; title: (count: number) => string }[] = [
  { change: 'regressed', style: 'error', title: (count) => l10n.t('{0} regressed', count) },
  { change: 'fixed', style: 'good', title: (count) => l10n.t('{0} fixed', count) },
  { change: 'noise', style: 'warning', title: (count) => l10n.t('{0} changed, perhaps by chance', count) },
  { change: 'undecided', style: 'warning', title: (count) => l10n.t('{0} now skipped or in doubt', count) },
  { change: 'unmeasured', style: 'warning', title: (count) => l10n.t('{0} not measured', count) },
  { change: 'new', style: 'muted', title: (count) => l10n.t('{0} new', count) },
  { change: 'unchanged', style: 'muted', title: (count) => l10n.t('{0} unchanged', count) },
];

function Page(): JSX.Element | null {
  const [comparison, setComparison] = useState<Comparison>();
  useMessages(setComparison);
  if (!comparison) return null;
  const { baseline, engines, setupChanges, counts, cases, metrics, removed = [] } = comparison;
  const removedCases = removed.reduce((sum, one) => sum + one.cases, 0);
  const removedTitle = l10n.t('{0} removed', removedCases);
  const totals = SECTIONS.filter(
    ({ change }) => counts[change] > 0 || change === 'regressed' || change === 'fixed',
  );
  return (
    <main id="comparison">
      <h1>{l10n.t('Compared with {0}', baseline)}</h1>
      <p class="row" role="status">
        {totals.map(({ change, style, title }) => (
          <strong class={counts[change] > 0 ? style : 'muted'}>{title(counts[change])}</strong>
        ))}
        {removed.length > 0 && <strong class="warning">{removedTitle}</strong>}
      </p>
      <p class="muted">
        {engines.before === engines.after
          ? l10n.t('Routed by {0}', engineName(engines.after))
          : l10n.t(
              'Routed by {0} before, and by {1} after',
              engineName(engines.before),
              engineName(engines.after),
            )}
      </p>
      {setupChanges.length > 0 && (
        <p class="warning">{l10n.t('The runs were set up differently: {0}.', setupChanges.join(', '))}</p>
      )}
      {metrics.length > 0 && <Metrics metrics={metrics} />}
      {SECTIONS.map(({ change, title }) => (
        <Cases title={title(counts[change])} cases={cases.filter((one) => one.change === change)} />
      ))}
      {removed.length > 0 && (
        <section>
          <h2>{removedTitle}</h2>
          {removed.map((one) => (
            <p>
              {one.skill}
              <div class="muted">
                {l10n.t('The skill or its tests are gone, so {0} did not run.', plural.cases(one.cases))}
              </div>
            </p>
          ))}
        </section>
      )}
    </main>
  );
}

function Cases({ title, cases }: { title: string; cases: readonly ComparedCase[] }): JSX.Element | null {
  if (cases.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      {cases.map((one) => (
        <p>
          <button class="link" onClick={() => send(one)}>
            {one.name}
          </button>
          <div class="muted">
            {one.skill} · {one.before && `${verdictText(one.before)} → `}
            {verdictText(one.after)}
          </div>
          {one.change !== 'fixed' && (
            <div class="muted">{one.reason ?? (one.after.message || one.before?.message)}</div>
          )}
        </p>
      ))}
    </section>
  );
}

function verdictText({ status, right, runs = 1 }: CaseVerdict): string {
  const label = labelOfStatus(status);
  return runs > 1 ? `${label} ${right}/${runs}` : label;
}

function engineName(engine: string): string {
  return engine === 'offline' || engine === 'embeddings' ? l10n.t('the offline estimate') : engine;
}

mount(() => <Page />);
