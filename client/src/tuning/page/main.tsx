import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { whyNoRewrite } from '../../../../server/src/base/labels';
import type { ImprovementPlan } from '../../../../server/src/lsp/protocol';
import { Button, NoticeText, Warnings } from '../../webview/controls';
import { mountView } from '../../webview/page';
import type { Action, View } from '../messages';
import { Proposal } from './proposal';
import { Rounds } from './rounds';
import './style.css';

function Page(view: View): JSX.Element {
  const [first = '', second] = view.plan.skills;
  return (
    <main id="improvement">
      <h1>
        {second === undefined
          ? l10n.t('Improve the description of {0}', first)
          : l10n.t('Tell {0} and {1} apart', first, second)}
      </h1>
      <div aria-live="polite">
        <Stage view={view} />
      </div>
      {view.error && <NoticeText kind="error" text={view.error} />}
      <Rounds rounds={view.rounds} />
    </main>
  );
}

function Stage({ view: { plan, stage, rounds, outcome, error } }: { view: View }): JSX.Element | null {
  if (stage === 'ready')
    return plan.heldOut < plan.minHeldOut ? <TooFew plan={plan} /> : <Ready plan={plan} />;
  if (stage === 'running') {
    return (
      <p class="row">
        {rounds.length === 0
          ? l10n.t('Testing the current descriptions…')
          : l10n.t('Round {0} of at most {1}…', Math.min(rounds.length, plan.maxRounds), plan.maxRounds)}
        <Button<Action> class="secondary" message={{ kind: 'cancel' }}>
          {l10n.t('Cancel')}
        </Button>
      </p>
    );
  }
  if (!outcome) return null;
  const restart = (
    <Button<Action> class="secondary" message={{ kind: 'restart' }}>
      {l10n.t('Start Again')}
    </Button>
  );
  if (outcome.kind !== 'better') {
    return (
      <>
        <p>{whyNoRewrite(outcome)}</p>
        <Warnings texts={outcome.unmeasured} />
        <p>{restart}</p>
      </>
    );
  }
  return (
    <>
      <Proposal proposal={outcome} />
      {stage === 'accepted' ? (
        <p class="row">
          <strong class="good">{l10n.t('Accepted.')}</strong>
          <Button<Action> class="secondary" message={{ kind: 'run-tests' }}>
            {l10n.t('Run the Tests')}
          </Button>
        </p>
      ) : (
        <p class="row">
          <Button<Action> message={{ kind: 'accept' }}>{l10n.t('Accept')}</Button>
          {error !== undefined && restart}
          <Button<Action> class="secondary" message={{ kind: 'discard' }}>
            {l10n.t('Discard')}
          </Button>
        </p>
      )}
    </>
  );
}

function Ready({ plan }: { plan: ImprovementPlan }): JSX.Element {
  return (
    <>
      <p>
        {l10n.t(
          'The model rewrites the description for up to {1} rounds, learning from its failures on {0} training cases. The best rewrite is chosen on {2} held-out cases, which the model never sees. Nothing changes until you accept.',
          plan.training,
          plan.maxRounds,
          plan.heldOut,
        )}
      </p>
      <p class="row">
        <Button<Action> message={{ kind: 'start' }}>{l10n.t('Start')}</Button>
        <span class="muted">{l10n.t('Up to {0} model requests', plan.maxRequests)}</span>
      </p>
    </>
  );
}

function TooFew({ plan }: { plan: ImprovementPlan }): JSX.Element {
  return (
    <>
      <p>
        {l10n.t(
          'There are too few routing cases to tell whether a rewrite is better: {0} can be held out, and {1} are needed. Add about 20 cases.',
          plan.heldOut,
          plan.minHeldOut,
        )}
      </p>
      <p class="row">
        {plan.skills.map((name, position) => (
          <Button<Action> message={{ kind: 'draft-tests', position }}>
            {l10n.t('Draft Tests for {0}', name)}
          </Button>
        ))}
      </p>
    </>
  );
}

mountView(Page);
