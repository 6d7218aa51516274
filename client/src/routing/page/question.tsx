import * as l10n from '@vscode/l10n';
import type { JSX, Ref } from 'preact';
import { useState } from 'preact/hooks';
import type { RouteQuestion } from '../../../../server/src/lsp/protocol';
import { Select } from '../../webview/controls';
import type { PageSetup } from '../messages';
import { Action, tell } from './controls';

const RUN_COUNTS = [1, 3, 5, 10, 20];

interface Props {
  readonly question: RouteQuestion;
  readonly setup: PageSetup | undefined;
  readonly queryBox: Ref<HTMLTextAreaElement>;
  readonly onChange: (change: Partial<RouteQuestion>) => void;
}

export function QuestionForm(props: Props): JSX.Element {
  const { question, setup, queryBox, onChange } = props;
  const [runs, setRuns] = useState(1);
  const submit = (event: Event): void => {
    event.preventDefault();
    tell({ type: 'submit', runs });
  };
  return (
    <form onSubmit={submit}>
      <textarea
        id="query"
        ref={queryBox}
        rows={2}
        aria-label={l10n.t('Request')}
        placeholder={l10n.t('Type a request as a user would')}
        value={question.query}
        onInput={({ currentTarget }) => onChange({ query: currentTarget.value })}
        // Enter also confirms a word in a Chinese input method.
        onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && submit(event)}
      />
      <div class="row">
        <HostPicker {...props} />
        {setup?.model && !setup.agentHost && <StrategyPicker {...props} />}
        {setup?.model && (
          <label title={l10n.t('Each run lists the skills in a different order.')}>
            {l10n.t('Runs')}
            <Select
              id="runs"
              value={runs}
              options={RUN_COUNTS.map((count) => [count, count])}
              onChoose={setRuns}
            />
          </label>
        )}
      </div>
      <details>
        <summary>
          {question.history.trim() ? l10n.t('Earlier turns (in use)') : l10n.t('Earlier turns')}
        </summary>
        <textarea
          id="history"
          rows={3}
          aria-label={l10n.t('Earlier turns')}
          placeholder={l10n.t('Start each turn with "user:" or "assistant:". Only a model reads them.')}
          value={question.history}
          onInput={({ currentTarget }) => onChange({ history: currentTarget.value })}
        />
      </details>
      <div class="row">
        {setup?.model && <button disabled={!question.query.trim()}>{l10n.t('Ask {0}', setup.model)}</button>}
        <Action class="link" message={{ type: 'selectModel' }}>
          {setup?.model ? l10n.t('Change model') : l10n.t('Select a model to decide')}
        </Action>
      </div>
    </form>
  );
}

function HostPicker({ question, setup, onChange }: Props): JSX.Element {
  return (
    <label>
      {l10n.t('Host')}
      <Select
        id="host"
        disabled={setup?.agentHost !== undefined}
        value={setup?.agentHost ?? question.host ?? setup?.defaultHost}
        options={setup?.hosts.map(({ id, label }) => [id, label]) ?? []}
        onChoose={(host) => onChange({ host })}
      />
    </label>
  );
}

function StrategyPicker({ question, onChange }: Props): JSX.Element {
  return (
    <label>
      {l10n.t('Strategy')}
      <Select
        id="strategy"
        value={question.strategy}
        options={[
          ['listing', l10n.t('Whole listing')],
          ['shortlist', l10n.t('Best five')],
          ['groups', l10n.t('Group, then skill')],
        ]}
        onChoose={(strategy) => onChange({ strategy })}
      />
    </label>
  );
}
