import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import type { CatalogChoice, ShownCatalog } from '../../../../server/src/lsp/protocol';
import { Select, type SelectProps } from '../../webview/controls';
import { mountView, send } from '../../webview/page';
import type { FromPage, ToPage } from '../messages';
import { sectionsOf } from '../sections';
import { BudgetBar } from './budget';
import './catalog.css';
import { Counts, SkillSection } from './rows';

function App(message: ToPage): JSX.Element {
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

function Choice<Value extends string | number>({
  label,
  ...select
}: { label: string } & SelectProps<Value>): JSX.Element {
  return (
    <label class="choice">
      {label}
      <Select aria-label={label} {...select} />
    </label>
  );
}

mountView(App);
