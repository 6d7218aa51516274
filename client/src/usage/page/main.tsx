import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { UsageView } from '../../../../server/src/lsp/protocol';
import { Button, NoticeText } from '../../webview/controls';
import { mountView } from '../../webview/page';
import type { FromPage, PageState } from '../messages';
import { Controls, Coverage } from './controls';
import { Misses, Requests, Unserved, type Ticks } from './requests';
import { Agreements, Replay } from './simulation';
import { Skills, Unused } from './skills';
import './usage.css';
import { Versions } from './versions';

function Page(state: PageState): JSX.Element {
  const [ticked, setTicked] = useState<Ticks['ticked']>(new Map());
  // A request that is no longer on the page must not be saved unseen.
  useLayoutEffect(() => setTicked(new Map()), [state.saves, JSON.stringify(state.choice)]);
  const { view, notice, isReading } = state;
  const ticks = { ticked, setTicked };
  return (
    <main id="usage" aria-busy={isReading}>
      <h1>{l10n.t('Usage')}</h1>
      <Controls choice={state.choice} isReading={isReading} />
      {view ? <Coverage view={view} /> : !isReading && <p>{l10n.t('No log has been read.')}</p>}
      {view?.hasData && <Report state={state} view={view} ticks={ticks} />}
      {(notice || ticked.size > 0) && (
        <footer>
          {notice && <NoticeText {...notice} />}
          {ticked.size > 0 && (
            <p class="row">
              <Button<FromPage> message={{ kind: 'save', ticked: [...ticked.values()] }}>
                {l10n.t('Add {0} to the Tests', ticked.size)}
              </Button>
              <button class="secondary" onClick={() => setTicked(new Map())}>
                {l10n.t('Untick All')}
              </button>
            </p>
          )}
        </footer>
      )}
    </main>
  );
}

function Report({ state, view, ticks }: { state: PageState; view: UsageView; ticks: Ticks }): JSX.Element {
  return (
    <>
      <Skills view={view} />
      <Unused view={view} />
      <Versions versions={view.versions} />
      <Misses view={view} ticks={ticks} />
      {view.requests.length > 0 && <Replay replay={state.replay} />}
      <Unserved groups={view.unserved} />
      <Agreements view={view} asked={state.asked} />
      <Requests view={view} ticks={ticks} />
    </>
  );
}

mountView(Page);
