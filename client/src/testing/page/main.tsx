import * as l10n from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Button } from '../../webview/controls';
import { mountView, send } from '../../webview/page';
import type { FromPage, ToPage } from './messages';
import './report.css';

// The page's policy forbids a <style> element, but not a sheet made by its own script.
const reportSheet = new CSSStyleSheet();
document.adoptedStyleSheets = [reportSheet];

function Page({ report }: ToPage): VNode {
  useLayoutEffect(() => reportSheet.replaceSync(report?.style ?? ''), [report?.style]);
  if (report === null) return <NoRun />;
  return (
    <>
      <Button<FromPage> class="save secondary" message={{ kind: 'save' }}>
        {l10n.t('Save as HTML…')}
      </Button>
      {/* The server renders this with Preact too, so skill text and replies are already escaped. */}
      <div onClick={openPlace} dangerouslySetInnerHTML={{ __html: report.markup }} />
    </>
  );
}

function NoRun(): VNode {
  return (
    <>
      <p>{l10n.t('No tests have run yet, so there is nothing to report.')}</p>
      <Button<FromPage> message={{ kind: 'run' }}>{l10n.t('Run All Tests')}</Button>
    </>
  );
}

function openPlace({ target }: MouseEvent): void {
  const { file, line } = (target as Element).closest<HTMLElement>('button.place')?.dataset ?? {};
  if (file) send<FromPage>({ kind: 'open', file, line: Number(line) - 1 });
}

mountView(Page);
