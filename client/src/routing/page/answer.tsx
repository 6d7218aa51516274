import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { duration, labelOfIntent } from '../../../../server/src/base/labels';
import type { DecisionView, RouteView } from '../../../../server/src/lsp/protocol';
import { Action, SkillName } from './controls';

export function Answer({ view, isStale }: { view: RouteView; isStale?: boolean }): JSX.Element {
  const { decision, isTie } = view;
  const isEstimate = view.model === undefined;
  const isWeak = isEstimate && view.confidence === 'weak';
  const wouldFail =
    view.unloadable ??
    view.argumentsFailure ??
    view.arguments?.problems.some(({ kind }) => kind !== 'ungrounded');
  const isDoubtful = isStale || isTie || isWeak || wouldFail;
  return (
    <section id="answer" class={`card ${isDoubtful ? 'doubtful' : decision.kind}`}>
      <div class="row">
        <strong id="decision">
          {isTie ? l10n.t('No clear choice') : <DecisionName decision={decision} />}
        </strong>
        {isEstimate && decision.kind === 'skill' && (
          <span id="confidence" class={isWeak ? 'warning' : undefined}>
            {isWeak ? l10n.t('Weak match') : l10n.t('Firm match')}
          </span>
        )}
        <span id="source" class="muted">
          {sourceOf(view)}
        </span>
      </div>
      {isStale && (
        <p class="warning">{l10n.t('A skill has changed since this answer. Ask again to confirm it.')}</p>
      )}
      {view.unloadable && <p class="error">{view.unloadable}</p>}
      <p>{isEstimate ? explainEstimate(view) : explainChoice(view)}</p>
      {view.intent && (
        <p id="intent" class="muted">
          {labelOfIntent(view.intent)}: {view.intent.text}
        </p>
      )}
      <Tally tally={view.tally} />
      {view.argumentsFailure ? (
        <p class="error">{view.argumentsFailure}</p>
      ) : (
        view.arguments && !isTie && <Arguments {...view.arguments} />
      )}
      <div class="row">
        {decision.kind !== 'unknown' && !isTie && (
          <Action
            class="secondary"
            message={{ type: 'save', expected: decision.kind === 'skill' ? decision.uri : null }}
          >
            {l10n.t('Save as test')}
          </Action>
        )}
        <Action
          class="secondary"
          message={{ type: 'save' }}
          title={l10n.t('Save as a test, choosing which skill to expect')}
        >
          {l10n.t('Expect…')}
        </Action>
        {isEstimate && !view.intent && (
          <Action
            class="secondary"
            message={{ type: 'restate' }}
            title={l10n.t(
              'The model restates the request as the kind of skill that it needs. This intent makes the offline estimate more accurate, and stays valid when descriptions change.',
            )}
          >
            {l10n.t('Write its intent')}
          </Action>
        )}
        {(decision.kind !== 'skill' || isWeak) && (
          <Action class="secondary" message={{ type: 'draft' }}>
            {l10n.t('Draft a skill for this')}
          </Action>
        )}
      </div>
    </section>
  );
}

function DecisionName({ decision }: { decision: DecisionView }): JSX.Element {
  if (decision.kind === 'skill') return <SkillName skill={decision} />;
  return <>{decision.kind === 'none' ? l10n.t('No skill') : l10n.t('Unknown skill "{0}"', decision.name)}</>;
}

function sourceOf({ engine, model, latencyMs, inputTokens, outputTokens }: RouteView): string {
  if (model === undefined)
    return engine === 'embeddings'
      ? l10n.t('Estimate from words and embeddings')
      : l10n.t('Offline estimate');
  const tokens = inputTokens > 0 ? [l10n.t('{0} tokens in, {1} out', inputTokens, outputTokens)] : [];
  return [model, duration(latencyMs), ...tokens].join(' · ');
}

function explainEstimate({ verdict, confidence, candidates: [first, second] }: RouteView): string {
  if (!first) return l10n.t('No skill shares a word with this request.');
  if (verdict === 'none')
    return l10n.t('Even the nearest skill, {0}, matches too little of this request.', first.name);
  if (verdict === 'close') {
    return second
      ? l10n.t('Too close to call: a model might well choose {0}, or none.', second.name)
      : l10n.t('Too close to call: a model might well choose none.');
  }
  const words = first.matchedWords.join(', ');
  if (!words) return l10n.t('It is nearest in meaning.');
  return confidence === 'firm'
    ? l10n.t('It leads clearly, on these words: {0}.', words)
    : l10n.t('Only a guess, from these words: {0}. A model may choose another skill, or none.', words);
}

function explainChoice({ engine, decision, reason, isTie }: RouteView): string {
  if (isTie)
    return l10n.t(
      'No choice came up more often than the others. Make the descriptions more distinct, or ask for more runs.',
    );
  if (engine === 'agent') {
    return decision.kind === 'unknown'
      ? l10n.t('The agent chose a skill from outside this project, such as a built-in one.')
      : l10n.t('This is what the real agent did with a copy of the skills.');
  }
  if (decision.kind === 'unknown')
    return l10n.t('The model named a skill that is not in its listing, so nothing would load.');
  return reason || l10n.t('The model gave no reason.');
}

function Tally({ tally }: Pick<RouteView, 'tally'>): JSX.Element | null {
  const runs = tally.reduce((sum, { hits }) => sum + hits, 0);
  if (runs < 2) return null;
  return (
    <table id="tally">
      {tally.map(({ decision, hits, places }, position) => (
        <tr key={position}>
          <td>
            <DecisionName decision={decision} />
          </td>
          <td>{l10n.t('{0} of {1} runs', hits, runs)}</td>
          <td class="muted">
            {places.length > 0 && l10n.t('when listed at position {0}', places.join(', '))}
          </td>
        </tr>
      ))}
    </table>
  );
}

function Arguments({ values, problems }: NonNullable<RouteView['arguments']>): JSX.Element {
  const nameOf = ({ path }: { path: string }): string => path.split(/[.[]/, 1)[0] ?? '';
  const names = [...new Set([...Object.keys(values), ...problems.map(nameOf)])];
  if (names.length === 0) return <p class="muted">{l10n.t('The model gave no arguments.')}</p>;
  return (
    <table id="arguments" aria-label={l10n.t('Arguments')}>
      {names.map((name) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          <td>
            {Object.hasOwn(values, name) && <code>{JSON.stringify(values[name])}</code>}
            {problems
              .filter((problem) => nameOf(problem) === name)
              .map(({ kind, message }) => (
                <div key={message} class={kind === 'ungrounded' ? 'warning' : 'error'}>
                  {message}
                </div>
              ))}
          </td>
        </tr>
      ))}
    </table>
  );
}
