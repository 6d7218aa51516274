import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { DroppedSkill, ListedSkill } from '../../../../server/src/lsp/protocol';
import { send } from '../../webview/page';
import type { FromPage } from '../messages';

const ROWS_AT_A_TIME = 200;

interface RowsProps<Item> {
  readonly title: string;
  readonly items: readonly Item[];
  readonly Row: (props: { item: Item }) => JSX.Element;
}

export function Rows<Item extends { file: string; name: string; plugin?: string }>({
  title,
  items,
  Row,
}: RowsProps<Item>): JSX.Element {
  const [count, setCount] = useState(ROWS_AT_A_TIME);
  return (
    <section>
      <h2>{title}</h2>
      <ul>
        {items.slice(0, count).map((item) => (
          <Row key={[item.plugin, item.name, item.file].join()} item={item} />
        ))}
      </ul>
      {items.length > count && (
        <p>
          <button class="secondary" onClick={() => setCount(count * 5)}>
            {l10n.t('Show more')}
          </button>
        </p>
      )}
    </section>
  );
}

export function ListedRow({ item }: { item: ListedSkill }): JSX.Element {
  const { listed, cut, notes } = item;
  return (
    <li class="listed">
      <SkillLink item={item} />
      {notes.map((note) => (
        <div key={note} class="warning">
          {note}
        </div>
      ))}
      <div class={listed ? 'text' : 'text unsent'}>
        {listed}
        {cut && <del title={l10n.t('The model does not receive this text.')}>{cut}</del>}
      </div>
    </li>
  );
}

export function DroppedRow({ item }: { item: DroppedSkill }): JSX.Element {
  return (
    <li class="dropped">
      <SkillLink item={item} />
      <div class="error">{item.reason}</div>
    </li>
  );
}

function SkillLink({ item }: { item: ListedSkill | DroppedSkill }): JSX.Element {
  return (
    <>
      <button class="link" onClick={() => send<FromPage>({ open: item.file })}>
        {'listedAs' in item ? item.listedAs : item.name}
      </button>
      {item.kind === 'command' && ` (${l10n.t('command')})`}
    </>
  );
}
