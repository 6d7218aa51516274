import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { plural } from '../../../../server/src/base/labels';
import type { Agreement, ShownReplay, UsageView } from '../../../../server/src/lsp/protocol';
import { Button } from '../../webview/controls';
import type { FromPage, PageState } from '../messages';
import { Section, useShortList } from './parts';

export function Replay({ replay }: Pick<PageState, 'replay'>): JSX.Element | null {
  const [moves, more] = useShortList(replay && 'moves' in replay ? replay.moves : []);
  if (!replay) return null;
  const none = l10n.t('no skill');
  const effects = {
    better: <span class="good"> · {l10n.t('towards the skill that was used')}</span>,
    worse: <span class="error"> · {l10n.t('away from the skill that was used')}</span>,
    unknown: null,
  };
  return (
    <Section title={l10n.t('Replay')}>
      <p>
        {'error' in replay ? <span class="error">{replay.error}</span> : summaryOf(replay)}{' '}
        <Button<FromPage> class="link" message={{ kind: 'chooseRef' }}>
          {l10n.t('Against a Git Ref…')}
        </Button>
      </p>
      <ul>
        {moves.map(({ query, from, to, effect }) => (
          <li key={query}>
            <div class="query">{query}</div>
            <span class="muted">{`${from ?? none} → ${to ?? none}`}</span>
            {effects[effect]}
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}

function summaryOf({ moves: { length }, requests, since }: ShownReplay): string {
  if (since === 'opened')
    return l10n.t(
      'Since the files were opened, routing has changed for {0} of {1} (offline estimate).',
      length,
      plural.requests(requests),
    );
  if (since === 'commit')
    return l10n.t(
      'Since the last commit, routing has changed for {0} of {1} (offline estimate).',
      length,
      plural.requests(requests),
    );
  return l10n.t(
    'Since {2}, routing has changed for {0} of {1} (offline estimate).',
    length,
    plural.requests(requests),
    since.ref,
  );
}

export function Agreements({
  view,
  asked,
}: {
  view: UsageView;
  asked: PageState['asked'];
}): JSX.Element | null {
  if (view.forModel === 0) return null;
  const row = (engine: string, { withSkill, withoutSkill }: Agreement): JSX.Element => (
    <tr>
      <th scope="row">{engine}</th>
      {[withSkill, withoutSkill].map(({ agreed, requests }, column) => (
        <td key={column}>{requests > 0 ? `${agreed}/${requests}` : '–'}</td>
      ))}
    </tr>
  );
  return (
    <Section title={l10n.t('Agreement with the agent')}>
      <table>
        <tr>
          <td />
          <th>{l10n.t('When it chose a skill')}</th>
          <th>{l10n.t('When it chose none')}</th>
        </tr>
        {row(l10n.t('Offline estimate'), view.agreement)}
        {asked &&
          row(asked.listing === view.listing ? asked.model : l10n.t('{0} (out of date)', asked.model), asked)}
      </table>
      {asked?.failures[0] && (
        <p class="warning">
          {l10n.t('{0} got no answer. {1}', plural.requests(asked.failures.length), asked.failures[0])}
        </p>
      )}
      <Button<FromPage> class="link" message={{ kind: 'askModel' }}>
        {l10n.t('Ask the Model Too…')}
      </Button>
    </Section>
  );
}
