import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { changeTotals, describeVerdict, plural } from '../../../../server/src/base/labels';
import type { ComparedCase, Comparison, RemovedTests } from '../../../../server/src/lsp/protocol';
import { Button } from '../../webview/controls';
import { mountView } from '../../webview/page';
import { Metrics } from './metrics';

const STYLES = {
  regressed: 'error',
  fixed: 'good',
  noise: 'warning',
  undecided: 'warning',
  unmeasured: 'warning',
  new: 'muted',
  unchanged: 'muted',
  removed: 'warning',
};

function Page(comparison: Comparison): JSX.Element {
  const { baseline, engines, setupChanges, cases, metrics, removed = [] } = comparison;
  const totals = changeTotals(comparison);
  return (
    <main id="comparison">
      <h1>{l10n.t('Compared with {0}', baseline)}</h1>
      <p class="row" role="status">
        {totals.map(({ change, count, title }) => (
          <strong class={count > 0 ? STYLES[change] : 'muted'}>{title}</strong>
        ))}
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
      {totals.map(({ change, title }) =>
        change === 'removed' ? (
          <Removed title={title} removed={removed} />
        ) : (
          <Cases title={title} cases={cases.filter((one) => one.change === change)} />
        ),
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
          <Button class="link" message={one}>
            {one.name}
          </Button>
          <div class="muted">
            {one.skill} · {one.before && `${describeVerdict(one.before)} → `}
            {describeVerdict(one.after)}
          </div>
          {one.change !== 'fixed' && (
            <div class="muted">{one.reason ?? (one.after.message || one.before?.message)}</div>
          )}
        </p>
      ))}
    </section>
  );
}

function Removed({ title, removed }: { title: string; removed: readonly RemovedTests[] }): JSX.Element {
  return (
    <section>
      <h2>{title}</h2>
      {removed.map(({ skill, cases }) => (
        <p>
          {skill}
          <div class="muted">
            {l10n.t('The skill or its tests are gone, so {0} did not run.', plural.cases(cases))}
          </div>
        </p>
      ))}
    </section>
  );
}

function engineName(engine: string): string {
  return engine === 'offline' || engine === 'embeddings' ? l10n.t('the offline estimate') : engine;
}

mountView(Page);
