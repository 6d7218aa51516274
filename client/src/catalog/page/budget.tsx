import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import type { ShownCatalog } from '../../../../server/src/lsp/protocol';

export function BudgetBar({ budget }: { budget: NonNullable<ShownCatalog['budget']> }): JSX.Element {
  const { unit, limit, builtIn, needed } = budget;
  const over = Math.max(0, builtIn + needed - limit);
  const parts = [
    { kind: 'built-in', size: builtIn, label: l10n.t('Built-in skills') },
    { kind: 'own', size: Math.max(0, needed - over), label: l10n.t('These skills') },
    { kind: 'over', size: Math.min(over, needed), label: l10n.t('Does not fit') },
    { kind: 'free', size: Math.max(0, limit - builtIn - needed), label: l10n.t('Free') },
  ].filter(({ size }) => size > 0);
  const amount = limit.toLocaleString();
  return (
    <section>
      <h2>
        {unit === 'tokens' ? l10n.t('Budget: {0} tokens', amount) : l10n.t('Budget: {0} characters', amount)}
      </h2>
      <div class="bar" aria-hidden="true">
        {parts.map(({ kind, size }) => (
          <span key={kind} class={kind} style={{ flexGrow: size }} />
        ))}
      </div>
      <div class="row legend">
        {parts.map(({ kind, size, label }) => (
          <span key={kind}>
            <span class={`swatch ${kind}`} /> {label} <span class="muted">{size.toLocaleString()}</span>
          </span>
        ))}
      </div>
    </section>
  );
}
