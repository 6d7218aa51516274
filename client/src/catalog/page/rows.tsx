import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../webview/controls';
import type { FromPage } from '../messages';
import type { Group, Item, Section } from '../sections';

const FIRST_ROWS = 200;
/** Where one reason covers many skills, so that the next section stays near. */
const FIRST_ROWS_OF_A_REASON = 8;

const TITLES: Record<Section['delivery'], () => string> = {
  'left-out': () => l10n.t('Left out'),
  'name-only': () => l10n.t('Cut to the name'),
  cut: () => l10n.t('Cut'),
  whole: () => l10n.t('Whole'),
};

export function Counts({ sections }: { sections: readonly Section[] }): JSX.Element {
  return (
    <p class="row counts">
      {sections.map(({ delivery, count }) => (
        <span key={delivery} class={count === 0 ? 'muted' : toneOf(delivery)}>
          {TITLES[delivery]()} <strong>{count.toLocaleString()}</strong>
        </span>
      ))}
    </p>
  );
}

export function SkillSection({ section: { delivery, count, groups } }: { section: Section }): JSX.Element {
  return (
    <section>
      <h2>{`${TITLES[delivery]()} (${count})`}</h2>
      {groups.map((group) => (
        <Rows key={group.reason} group={group} tone={toneOf(delivery)} />
      ))}
    </section>
  );
}

function toneOf(delivery: Section['delivery']): string {
  if (delivery === 'whole') return '';
  return delivery === 'left-out' ? 'error' : 'warning';
}

function Rows({ group: { reason, items }, tone }: { group: Group; tone: string }): JSX.Element {
  const [count, setCount] = useState(reason ? FIRST_ROWS_OF_A_REASON : FIRST_ROWS);
  return (
    <div class="group">
      {reason && <p class={tone || 'warning'}>{items.length > 1 ? `${reason} (${items.length})` : reason}</p>}
      <ul>
        {items.slice(0, count).map((item) => (
          <Row key={[item.plugin, item.name, item.file].join()} item={item} />
        ))}
      </ul>
      {items.length > count && (
        <p>
          <button class="secondary" onClick={() => setCount(Math.max(FIRST_ROWS, count) * 5)}>
            {l10n.t('Show more')}
          </button>
        </p>
      )}
    </div>
  );
}

function Row({ item }: { item: Item }): JSX.Element {
  return (
    <li>
      <Button<FromPage> class="link" message={{ open: item.file }}>
        {'listedAs' in item ? item.listedAs : item.name}
      </Button>
      {item.kind === 'command' && ` (${l10n.t('command')})`}
      {'listed' in item && (
        <div class={item.listed ? 'text' : 'text unsent'}>
          {item.listed}
          {item.cut && <del title={l10n.t('The model does not receive this text.')}>{item.cut}</del>}
        </div>
      )}
    </li>
  );
}
