import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button, NoticeText } from '../../webview/controls';
import { mountView } from '../../webview/page';
import type { Drafts, FromPage } from '../messages';
import './drafts.css';

function Page({ name, cases, error }: Drafts): JSX.Element {
  // Nothing is ticked at first: a label that no one has read is not worth keeping.
  const [kept, setKept] = useState<readonly number[]>([]);
  const toggle = (position: number): void =>
    setKept((before) =>
      before.includes(position) ? before.filter((one) => one !== position) : [...before, position],
    );
  const rows = (areHits: boolean): (JSX.Element | false)[] =>
    cases.map(
      ({ query, shouldTrigger, rival }, position) =>
        shouldTrigger === areHits && (
          <label key={query}>
            <input type="checkbox" checked={kept.includes(position)} onChange={() => toggle(position)} />
            <span>
              {query}
              {!areHits && <span class="muted">{` → ${rival ?? l10n.t('anything but {0}', name)}`}</span>}
            </span>
          </label>
        ),
    );
  return (
    <main id="drafts">
      <h1>{l10n.t('Model-written tests for {0}', name)}</h1>
      <p class="muted">{l10n.t('Read each request, and tick those that the model has sorted correctly.')}</p>
      <h2>{l10n.t('Should reach this skill')}</h2>
      {rows(true)}
      <h2>{l10n.t('Similar, but should not reach it')}</h2>
      {rows(false)}
      <div class="row actions">
        <Button<FromPage> disabled={kept.length === 0} message={{ kept }}>
          {l10n.t('Add {0} to the Tests', kept.length)}
        </Button>
        <button class="secondary" onClick={() => setKept([...cases.keys()])}>
          {l10n.t('Tick All')}
        </button>
        <Button<FromPage> class="secondary" message={{ kept: [] }}>
          {l10n.t('Discard')}
        </Button>
        {error && <NoticeText kind="error" text={error} />}
      </div>
    </main>
  );
}

mountView(Page);
