import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CatalogChoice, ShownCatalog } from '../../../../server/src/lsp/protocol';
import { mount, send, useMessages } from '../../webview/page';
import type { FromPage, ToPage } from '../messages';
import { sectionsOf } from '../sections';
import { BudgetBar } from './budget';
import './catalog.css';
import { Counts, SkillSection } from './rows';

function App(): JSX.Element | null {
  const [message, setMessage] = useState<ToPage>();
  useMessages<ToPage>(setMessage);
  if (!message) return null;
  if ('error' in message) return <p class="error">{message.error}</p>;
  if (!message.catalog)
    return <p>{l10n.t('There are no skills in this workspace, so an agent sees none.')}</p>;
  const { notes, budget, listing } = message.catalog;
  const sections = sectionsOf(message.catalog);
  return (
    <main class="catalog">
      <Choices catalog={message.catalog} />
      <Counts sections={sections} />
      <p class="muted">{notes.join(' ')}</p>
      {budget && <BudgetBar budget={budget} />}
      {sections.map(
        (section) => section.count > 0 && <SkillSection key={section.delivery} section={section} />,
      )}
      <details>
        <summary>{l10n.t('The listing as text')}</summary>
        <pre>{listing}</pre>
      </details>
    </main>
  );
}

function Choices({ catalog }: { catalog: ShownCatalog }): JSX.Element {
  const { host, hosts, folderUri, folders, budget, contextTokens } = catalog;
  const choose = (choice: CatalogChoice): void => send<FromPage>({ choose: choice });
  const contexts = [...new Set([128_000, 200_000, 400_000, 1_000_000, contextTokens])].sort((a, b) => a - b);
  return (
    <div class="row">
      <Choice
        label={l10n.t('Host')}
        value={host}
        options={hosts.map(({ id, label }) => [id, label])}
        onChoose={(id) => choose({ host: id })}
      />
      {folders.length > 1 && (
        <Choice
          label={l10n.t('Folder')}
          value={folderUri}
          options={folders.map(({ uri, label }) => [uri, label])}
          onChoose={(uri) => choose({ folderUri: uri })}
        />
      )}
      {budget && (
        <Choice
          label={l10n.t('Context')}
          value={contextTokens}
          options={contexts.map((tokens) => [tokens, l10n.t('{0} tokens', tokens.toLocaleString())])}
          onChoose={(tokens) => choose({ contextTokens: tokens })}
        />
      )}
    </div>
  );
}

interface ChoiceProps<Value> {
  readonly label: string;
  readonly value: Value;
  readonly options: readonly (readonly [Value, string])[];
  readonly onChoose: (value: Value) => void;
}

function Choice<Value extends string | number>({
  label,
  value,
  options,
  onChoose,
}: ChoiceProps<Value>): JSX.Element {
  return (
    <label class="choice">
      {label}
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => onChoose(options[currentTarget.selectedIndex]?.[0] ?? value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

mount(() => <App />);
