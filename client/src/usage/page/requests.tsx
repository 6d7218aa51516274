import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TickedRequest, UsageView } from '../../../../server/src/lsp/protocol';
import { Button, Select } from '../../webview/controls';
import type { FromPage } from '../messages';
import { dateOf, Section, useShortList } from './parts';

const MAX_QUERIES_OF_GROUP = 3;

export interface Ticks {
  /** By the request as it was logged, so one that is in two lists is ticked in both. */
  readonly ticked: ReadonlyMap<string, TickedRequest>;
  readonly setTicked: (ticked: ReadonlyMap<string, TickedRequest>) => void;
}

interface ListProps {
  readonly view: UsageView;
  readonly ticks: Ticks;
}

/** `expected` is what it is meant for until the user chooses otherwise. */
interface Row extends TickedRequest {
  readonly facts: readonly string[];
}

export function Misses({ view, ticks }: ListProps): JSX.Element | null {
  if (view.misses.length === 0) return null;
  const rows = view.misses.map(({ query, skill, evidence, time }) => {
    const why =
      evidence === 'typed'
        ? l10n.t('{0} was called by name right after', skill)
        : l10n.t('The estimate clearly points to {0}, but no skill was loaded', skill);
    return { query, expected: skill, facts: [why, dateOf(time)] };
  });
  return (
    <Section title={l10n.t('Probable misses')}>
      <TickList view={view} ticks={ticks} rows={rows} />
    </Section>
  );
}

export function Requests({ view, ticks }: ListProps): JSX.Element | null {
  const [filter, setFilter] = useState('');
  if (view.requests.length === 0) return null;
  const missed = new Map(view.misses.map(({ query, skill }) => [query, skill]));
  const rows = view.requests
    .filter(({ query, skill }) =>
      `${query}\n${skill ?? ''}`.toLowerCase().includes(filter.trim().toLowerCase()),
    )
    .map(({ query, skill, host, time }) => ({
      query,
      expected: skill && view.names.includes(skill) ? skill : (missed.get(query) ?? null),
      facts: [
        skill ?? l10n.t('no skill'),
        view.hosts.find(({ id }) => id === host)?.label ?? host,
        dateOf(time),
      ],
    }));
  return (
    <Section title={l10n.t('Latest requests')}>
      <input
        type="search"
        aria-label={l10n.t('Filter')}
        placeholder={l10n.t('Filter')}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <TickList view={view} ticks={ticks} rows={rows} />
    </Section>
  );
}

function TickList({
  view,
  ticks: { ticked, setTicked },
  rows,
}: ListProps & { rows: readonly Row[] }): JSX.Element {
  const [shown, more] = useShortList(rows);
  const tested = new Set(view.tested);
  return (
    <>
      <ul class="ticks">
        {shown.map(({ query, expected, facts }) => {
          const own = ticked.get(query);
          const change = (changed?: TickedRequest): void =>
            setTicked(
              new Map(changed ? [...ticked, [query, changed]] : [...ticked].filter(([key]) => key !== query)),
            );
          return (
            <li key={query}>
              <label>
                <input
                  type="checkbox"
                  checked={!!own}
                  onChange={() => change(own ? undefined : { query, expected })}
                />
                <span class="query">{query}</span>
              </label>
              <div class="muted">
                {facts.filter(Boolean).join(' · ')}
                {tested.has(query) && <span class="good"> · {l10n.t('already a test')}</span>}
              </div>
              {own && <TestForm test={own} names={view.names} onChange={change} />}
            </li>
          );
        })}
      </ul>
      {more}
    </>
  );
}

interface FormProps {
  readonly test: TickedRequest;
  readonly names: readonly string[];
  readonly onChange: (test: TickedRequest) => void;
}

function TestForm({ test, names, onChange }: FormProps): JSX.Element {
  return (
    <div class="form">
      <textarea
        aria-label={l10n.t('The query to save')}
        value={test.query}
        onInput={({ currentTarget }) => onChange({ ...test, query: currentTarget.value })}
      />
      <label>
        {l10n.t('Should go to')}
        <Select
          value={test.expected ?? ''}
          options={['', ...names].map((name) => [name, name || l10n.t('No skill')])}
          onChoose={(name) => onChange({ ...test, expected: name || null })}
        />
      </label>
    </div>
  );
}

export function Unserved({ groups }: { groups: UsageView['unserved'] }): JSX.Element | null {
  const [shown, more] = useShortList(groups);
  if (groups.length === 0) return null;
  return (
    <Section title={l10n.t('Requests that no skill took')}>
      <ul>
        {shown.map(({ count, queries }) => {
          // The model is sent only what is on the page.
          const listed = queries.slice(0, MAX_QUERIES_OF_GROUP);
          return (
            <li key={queries[0]}>
              {listed.map((query) => (
                <div key={query} class="query">
                  {query}
                </div>
              ))}
              <span class="muted">{l10n.t('Asked {0} times', count)} · </span>
              <Button<FromPage>
                class="link"
                title={l10n.t('Sends these requests to your model')}
                message={{ kind: 'draft', queries: listed }}
              >
                {l10n.t('Draft a skill for this')}
              </Button>
            </li>
          );
        })}
      </ul>
      {more}
    </Section>
  );
}
