import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { RouteQuestion } from '../../../../server/src/lsp/protocol';
import { NoticeText } from '../../webview/controls';
import { mount, useKeptState, useMessages } from '../../webview/page';
import type { PageState, ToPage } from '../messages';
import { Answer } from './answer';
import { Action, tell } from './controls';
import { Ranking, Removals, Transcripts } from './evidence';
import { QuestionForm } from './question';
import './routing.css';

function RoutingPage(): JSX.Element {
  const [state, setState] = useState<PageState>({ recent: [] });
  const [question, setQuestion] = useKeptState<RouteQuestion>({
    query: '',
    history: '',
    strategy: 'listing',
  });
  const queryBox = useRef<HTMLTextAreaElement>(null);
  const change = (part: Partial<RouteQuestion>): void => setQuestion((before) => ({ ...before, ...part }));
  const start = (query: string | undefined): void => {
    if (query !== undefined) change({ query });
    queryBox.current?.focus();
  };
  useMessages<ToPage>((message) =>
    message.type === 'state' ? setState(message.state) : start(message.query),
  );
  useLayoutEffect(() => tell({ type: 'edit', question }), [question]);

  const { setup, estimate, estimateError, asking, notice } = state;
  const answered = asking?.state === 'answered' ? asking.view : undefined;
  return (
    <main
      onKeyDown={({ key }) => key === 'Escape' && asking?.state === 'waiting' && tell({ type: 'cancel' })}
    >
      <QuestionForm question={question} setup={setup} queryBox={queryBox} onChange={change} />
      <div aria-live="polite">
        <Outcome {...state} />
        {estimateError && <p class="error">{estimateError}</p>}
        {notice && <NoticeText {...notice} />}
      </div>
      <Transcripts transcripts={(asking?.state === 'failed' ? asking : answered)?.transcripts ?? []} />
      <Ranking candidates={estimate?.candidates ?? []} />
      <Removals removed={(answered ?? estimate)?.removed ?? []} />
      <Recent queries={state.recent} onChoose={start} />
    </main>
  );
}

/** A failure takes the place of the estimate, so that it cannot be read as the model's answer. */
function Outcome({ setup, estimate, asking }: PageState): JSX.Element | null {
  switch (asking?.state) {
    case 'answered':
      return <Answer view={asking.view} isStale={asking.isStale} />;
    case 'failed':
      return (
        <section id="failure" class="card failed">
          <strong class="error">{l10n.t('The model gave no answer')}</strong>
          <p>{asking.failure}</p>
        </section>
      );
    case 'waiting':
      return (
        <section id="waiting" class="card row">
          {asking.runs > 1
            ? l10n.t('Asking the model, run {0} of {1}…', asking.finished + 1, asking.runs)
            : l10n.t('Asking the model…')}
          <Action class="secondary" message={{ type: 'cancel' }}>
            {l10n.t('Cancel')}
          </Action>
        </section>
      );
    case undefined:
      if (estimate) return <Answer view={estimate} />;
      if (!setup) return null;
      return (
        <p class="muted">
          {setup.skillCount > 0
            ? l10n.t('As you type a request, the skill that would take it appears here. Unsaved edits count.')
            : l10n.t('There are no skills in this workspace. Create one with "Skilldesk: New Skill".')}
        </p>
      );
  }
}

function Recent({
  queries,
  onChoose,
}: {
  queries: readonly string[];
  onChoose: (query: string) => void;
}): JSX.Element | null {
  if (queries.length === 0) return null;
  return (
    <section id="recent">
      <h2>{l10n.t('Recent')}</h2>
      <ul>
        {queries.map((query) => (
          <li key={query}>
            <button class="link" onClick={() => onChoose(query)}>
              {query}
            </button>
          </li>
        ))}
      </ul>
      <Action class="secondary" message={{ type: 'clearRecent' }}>
        {l10n.t('Clear')}
      </Action>
    </section>
  );
}

mount(RoutingPage);
