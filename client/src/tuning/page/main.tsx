import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Improvement, ImprovementPlan } from '../../../../server/src/lsp/protocol';
import { mount, sendOnClick, useMessages } from '../../webview/page';
import type { Action, View } from '../messages';
import { Proposal, Unmeasured } from './proposal';
import { Rounds } from './rounds';
import './style.css';

function Page(): JSX.Element | null {
  const [view, setView] = useState<View>();
  useMessages(setView);
  if (!view) return null;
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
      {view.error && (
        <p class="error" role="alert">
          {view.error}
        </p>
      )}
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
        <Button action={{ kind: 'cancel' }} label={l10n.t('Cancel')} isSecondary />
      </p>
    );
  }
  if (!outcome) return null;
  const restart = <Button action={{ kind: 'restart' }} label={l10n.t('Start Again')} isSecondary />;
  if (outcome.kind !== 'better') {
    return (
      <>
        <p>{explainNothing(outcome)}</p>
        <Unmeasured outcome={outcome} />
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
          <Button action={{ kind: 'run-tests' }} label={l10n.t('Run the Tests')} isSecondary />
        </p>
      ) : (
        <p class="row">
          <Button action={{ kind: 'accept' }} label={l10n.t('Accept')} />
          {error !== undefined && restart}
          <Button action={{ kind: 'discard' }} label={l10n.t('Discard')} isSecondary />
        </p>
      )}
    </>
  );
}

function explainNothing({ kind, unmeasured }: Improvement): string {
  if (kind === 'nothing-to-fix')
    return l10n.t(
      'Every training case passes and nothing overlaps, so there is nothing to learn from. Add harder cases.',
    );
  return unmeasured.length > 0
    ? l10n.t('Nothing is proposed, but not everything could be measured.')
    : l10n.t('No acceptable rewrite did better on the held-out cases, so nothing is proposed.');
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
        <Button action={{ kind: 'start' }} label={l10n.t('Start')} />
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
          <Button action={{ kind: 'draft-tests', position }} label={l10n.t('Draft Tests for {0}', name)} />
        ))}
      </p>
    </>
  );
}

function Button(props: { action: Action; label: string; isSecondary?: boolean }): JSX.Element {
  return (
    <button class={props.isSecondary ? 'secondary' : undefined} onClick={sendOnClick(props.action)}>
      {props.label}
    </button>
  );
}

mount(() => <Page />);
