import * as l10n from '@vscode/l10n';
import type { JSX } from 'preact';
import { plural } from '../../../../server/src/base/labels';
import type { UsageChoice, UsageView } from '../../../../server/src/lsp/protocol';
import { Button, Select, Warnings } from '../../webview/controls';
import { send } from '../../webview/page';
import type { FromPage } from '../messages';

const PERIODS = [0, 7, 30, 90];

export function Controls({ choice, isReading }: { choice: UsageChoice; isReading: boolean }): JSX.Element {
  const read = (changes: Partial<UsageChoice>): void =>
    send<FromPage>({ kind: 'read', choice: { ...choice, ...changes } });
  const files = choice.logUris?.map((uri) => decodeURIComponent(uri.slice(uri.lastIndexOf('/') + 1)));
  return (
    <fieldset class="row" disabled={isReading}>
      <Select
        aria-label={l10n.t('Period')}
        value={choice.days ?? 0}
        options={PERIODS.map((days) => [days, days ? l10n.t('Last {0} days', days) : l10n.t('All time')])}
        onChoose={(days) => read({ days: days || undefined })}
      />
      {files ? (
        <span>{files.join(', ')}</span>
      ) : (
        <label>
          <input type="checkbox" checked={choice.all} onChange={() => read({ all: !choice.all })} />{' '}
          {l10n.t('All projects')}
        </label>
      )}
      <button class="secondary" onClick={() => read({})}>
        {isReading ? l10n.t('Reading…') : l10n.t('Refresh')}
      </button>
      <Button<FromPage> class="link" message={{ kind: 'chooseLogs' }}>
        {l10n.t('Read a Log or Trace…')}
      </Button>
      {files && (
        <button class="link" onClick={() => read({ logUris: undefined })}>
          {l10n.t("Read the Agents' Logs")}
        </button>
      )}
    </fieldset>
  );
}

/** What the figures rest on. */
export function Coverage({ view: { hasData, read, requestCount } }: { view: UsageView }): JSX.Element {
  const { files, otherProjects, unreadableLines, unknownRecords, unreadableFiles } = read;
  const noData =
    files + unreadableFiles.length === 0
      ? l10n.t('No data: no logs of Claude Code, Codex or Gemini CLI were found.')
      : l10n.t('No data: the logs hold no request or use for this project and period.');
  const facts = [
    files > 0 && plural.requests(requestCount),
    files > 0 && plural.logs(files - otherProjects),
    otherProjects > 0 && l10n.t('{0} of other projects left out', plural.logs(otherProjects)),
  ];
  const warnings = [
    unreadableLines + unknownRecords > 0 &&
      l10n.t(
        'The counts may be too low, because parts of the logs were skipped ({0} unreadable, {1} of an unknown kind).',
        unreadableLines,
        unknownRecords,
      ),
    ...unreadableFiles.map(({ file, reason }) =>
      l10n.t('{0} could not be read and is left out: {1}', file, reason),
    ),
  ];
  return (
    <>
      {!hasData && <p>{noData}</p>}
      <p class="muted">{facts.filter(Boolean).join(' · ')}</p>
      <Warnings texts={warnings.filter((warning) => warning !== false)} />
    </>
  );
}
