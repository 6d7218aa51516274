import * as l10n from '@vscode/l10n';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../webview/controls';
import type { FromPage } from '../messages';

const FIRST_ROWS = 10;
const MORE_ROWS = 100;

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** The first few of a list, and a button for more while there are any. */
export function useShortList<Item>(items: readonly Item[]): [shown: Item[], more: JSX.Element | false] {
  const [limit, setLimit] = useState(FIRST_ROWS);
  return [
    items.slice(0, limit),
    items.length > limit && (
      <button class="link" onClick={() => setLimit(limit + MORE_ROWS)}>
        {l10n.t('{0} more…', items.length - limit)}
      </button>
    ),
  ];
}

export function SkillLink({ name }: { name: string }): JSX.Element {
  return (
    <Button<FromPage> class="link" message={{ kind: 'open', name }}>
      {name}
    </Button>
  );
}

export function dateOf(time: string | null): string {
  return time
    ? new Date(time).toLocaleDateString(document.documentElement.lang, { dateStyle: 'medium' })
    : '';
}
