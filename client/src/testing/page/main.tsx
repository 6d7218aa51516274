import * as l10n from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { mount, send, useMessages } from '../../webview/page';
import type { FromPage, ToPage } from './messages';
import './report.css';

// The page's policy forbids a <style> element, but not a sheet made by its own script.
const reportSheet = new CSSStyleSheet();
document.adoptedStyleSheets = [reportSheet];

function Page(): VNode | null {
  const [report, setReport] = useState<ToPage['report']>();
  useMessages<ToPage>((message) => {
    reportSheet.replaceSync(message.report?.style ?? '');
    setReport(message.report);
  });
  if (report === undefined) return null;
  if (report === null) return <NoRun />;
  return (
    <>
      <button class="save secondary" onClick={() => send<FromPage>({ kind: 'save' })}>
        {l10n.t('Save as HTML…')}
      </button>
      {/* The server renders this with Preact too, so skill text and replies are already escaped. */}
      <div onClick={openPlace} dangerouslySetInnerHTML={{ __html: report.markup }} />
    </>
  );
}

function NoRun(): VNode {
  return (
    <>
      <p>{l10n.t('No tests have run yet, so there is nothing to report.')}</p>
      <button onClick={() => send<FromPage>({ kind: 'run' })}>{l10n.t('Run All Tests')}</button>
    </>
  );
}

function openPlace({ target }: MouseEvent): void {
  const { file, line } = (target as Element).closest<HTMLElement>('button.place')?.dataset ?? {};
  if (file) send<FromPage>({ kind: 'open', file, line: Number(line) - 1 });
}

mount(() => <Page />);
