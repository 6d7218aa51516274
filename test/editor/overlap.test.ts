import * as vscode from 'vscode';
import { skillFile } from '../support/files';
import { BILL_PARSER, INVOICE_READER } from '../support/rivals';
import { quickFix } from './quick-fix';
import {
  eventually,
  findings,
  hoverOver,
  openFile,
  page,
  readFile,
  rulesIn,
  screenshot,
  uriOf,
  useFiles,
  webview,
  writeFiles,
} from './ui';

const PARSER = 'skills/bill-parser/SKILL.md';
const READER = 'skills/invoice-reader/SKILL.md';

const isQuiet = () => findings(PARSER).length + findings(READER).length === 0;

describe('two skills that overlap', () => {
  let editor: vscode.TextEditor;

  beforeEach(async () => {
    await useFiles({
      [PARSER]: skillFile('bill-parser', BILL_PARSER),
      [READER]: skillFile('invoice-reader', INVOICE_READER),
    });
    editor = await openFile(PARSER, 'supplier');
    await eventually(() => rulesIn(PARSER).includes('description-overlap'));
  });

  it('open side by side, and are parted by a boundary that the author finishes', async () => {
    await quickFix(/side by side/);
    await eventually(() =>
      vscode.window.visibleTextEditors.some(
        ({ document, viewColumn }) => viewColumn === 2 && document.uri.path === uriOf(READER).path,
      ),
    );
    await hoverOver('cursor', 'extract invoice totals');
    await screenshot('overlap');

    await quickFix(/Add a sentence/);
    await eventually(() => editor.document.getText(vscode.window.activeTextEditor.selection) === '___');
    await page.keyboard.type('paper bills');
    await eventually(() => editor.document.getText().includes('Not for paper bills (use invoice-reader).'));
    await eventually(isQuiet);
  });

  it('are simulated on the request that fits both', async () => {
    await quickFix(/Simulate routing/);
    const panel = await webview('#query');
    await eventually(async () => (await panel.locator('#query').inputValue()) === 'extract invoice totals');
  });

  it('can be accepted for good, which saves the configuration', async () => {
    writeFiles({ 'skilldesk.yaml': 'rules:\n  description-overlap: error\n' });
    await eventually(() => findings(PARSER)[0]?.severity === vscode.DiagnosticSeverity.Error);
    await quickFix(/Accept the overlap/);
    await eventually(isQuiet);
    await eventually(() =>
      /acceptedOverlaps:[^]*bill-parser[^]*invoice-reader/.test(readFile('skilldesk.yaml')),
    );
  });
});
