import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { routeTo, startModelStub } from '../support/model-stub';
import {
  clickRowAction,
  clickViewAction,
  confirmRun,
  expand,
  foldSkillsView,
  summary,
  testRow,
} from './tests-view';
import {
  closeEditors,
  eventually,
  opened,
  openFile,
  page,
  palette,
  pane,
  replaceText,
  row,
  screenshot,
  showSidebar,
  uriOf,
  useExamples,
  useModelAt,
  webview,
} from './ui';

const TEST_FILE = 'skills/log-digest/tests/skilltest.yaml';
const STRAY = 'Draft the release notes for a new version';
const resultsRow = (text: string) => page.locator('.part.panel .monaco-list-row', { hasText: text }).first();
const activeDocument = () => vscode.window.activeTextEditor?.document;

describe('tests in the sidebar', () => {
  let stub;
  before(async () => {
    stub = await startModelStub((request) => routeTo(request, 'log-digest'));
    await useExamples();
    await showSidebar();
  });
  after(async () => {
    stub.close();
    await foldSkillsView(false);
  });

  it('runs a skill from its row, and shows the tally in both trees', async () => {
    await clickRowAction('cron-next', 'Run');
    await testRow('cron-next', 'passed').waitFor();
    await row('Skills', 'cron-next').getByText('passed').waitFor();
    await screenshot('tests-tallies');
    await foldSkillsView(true);
  });

  it('shows each step of a workflow', async () => {
    await expand('support-report');
    await clickRowAction('no address reaches the report', 'Run');
    await testRow('no address reaches the report', 'passed').waitFor();
    await expand('no address reaches the report');
    await row('Tests', 'masked (redact-text)').waitFor();
    await row('Tests', 'digest (log-digest)').click();
    await eventually(() => activeDocument()?.getText().includes('no mailbox for [email-1]'));
    await screenshot('tests-trace');
    await testRow('support-report').click();
  });

  it('doubts an unsaved case with a diff, and links to the description that took the query', async () => {
    await replaceText(TEST_FILE, 'Count the warnings in this log by kind', STRAY);
    await expand('log-digest');
    await clickRowAction(STRAY, 'Run');
    await testRow(STRAY, 'in doubt').waitFor();
    await summary(/0 passed · 1 in doubt( · \d+ out of date)?$/).waitFor();
    await expand(STRAY);
    await screenshot('tests-doubt');
    await row('Tests', 'Compare expected and actual').click();
    await page
      .locator('.editor-instance .monaco-diff-editor .modified', { hasText: 'release-notes' })
      .first()
      .waitFor();
    await row('Tests', 'Open the description of release-notes').click();
    await opened('release-notes/SKILL.md');
    assert.equal(vscode.window.activeTextEditor.selection.start.line, 2);
  });

  it('fails it once the model confirms the doubt', async () => {
    await useModelAt(stub.url);
    stub.script = (request) => routeTo(request, 'release-notes');
    await clickViewAction('Confirm Cases in Doubt with the Model');
    await confirmRun();
    await testRow(STRAY, 'failed').waitFor();
    await screenshot('tests-failure');
  });

  it("offers the same link among the editor's own test results", async () => {
    await openFile(TEST_FILE);
    await palette('Focus on Test Results View');
    await resultsRow('Open the description').click();
    await page.locator('.part.panel a', { hasText: 'Open the description' }).click();
    await opened('release-notes/SKILL.md');
    await page.locator('.part.panel a', { hasText: 'Show the trace' }).click();
    await eventually(() => activeDocument()?.getText().includes('# Candidates'));
    await vscode.commands.executeCommand('workbench.action.closePanel');
  });

  it('reruns only what failed', async () => {
    await clickRowAction('log-digest', 'Run');
    await summary(/[1-9] passed · 1 in doubt/).waitFor();
    await clickViewAction('Rerun Failed Tests');
    await confirmRun();
    await summary('0 passed · 1 failed').waitFor();
  });

  it('shows the report, and saves it as one file', async () => {
    await clickViewAction('Run All Tests');
    await summary(/\d\d passed · 1 in doubt/).waitFor();
    await clickViewAction('Show Test Report');
    const report = await webview('button.save');
    await screenshot('tests-report');
    await report.locator('button.cell.wrong').click();
    const queries = report.locator(':popover-open', { hasText: STRAY });
    await queries.locator('button.place').first().click();
    await opened(TEST_FILE);
    await queries.getByText('Close').click();
    await report.locator('button.save').click();
    await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    const saved = uriOf('skilldesk-report.html').fsPath;
    await eventually(() => fs.readFileSync(saved, 'utf8').includes(STRAY));
    await closeEditors();
    await testRow(STRAY).waitFor({ state: 'detached' });
  });

  it('runs a case from the gutter', async () => {
    await replaceText(TEST_FILE, 'lines: 4', 'lines: 5');
    await page.locator('.glyph-margin-widgets .testing-run-glyph').nth(5).click();
    await testRow('lines that differ in numbers are one problem', 'failed').waitFor();
    await page.locator('.test-error-content-widget', { hasText: 'to be 5' }).waitFor();
    await resultsRow('Compare expected and actual').click();
    await page.locator('.part.panel .monaco-diff-editor').waitFor();
    await screenshot('tests-gutter');
  });

  it('runs again on save', async () => {
    await palette('Skilldesk: Run Tests on Save');
    await replaceText(TEST_FILE, 'lines: 5', 'lines: 4');
    await page.keyboard.press('ControlOrMeta+S');
    await testRow('lines that differ in numbers are one problem', 'passed').waitFor();
    await palette('Skilldesk: Stop Running Tests on Save');
  });

  it('keeps a broken file visible, with its error', async () => {
    await replaceText(TEST_FILE, 'routing:', 'routing: [');
    await testRow('log-digest', 'errored').waitFor();
    await pane('Tests')
      .locator('.monaco-list-row[aria-label$="errored"]', { hasText: 'skilltest.yaml:' })
      .waitFor();
    await screenshot('tests-broken');
    await closeEditors();
    await testRow('a quiet log', 'passed').waitFor();
  });

  it('counts the requests of a model run, and can bypass the cache', async () => {
    stub.script = (request) => routeTo(request, 'log-digest');
    stub.requests.length = 0;
    const query = 'Count the warnings in this log by kind';
    await clickRowAction(query, 'Run with the Model');
    await page.locator('.monaco-dialog-box').waitFor();
    await screenshot('tests-confirm');
    assert.match(await confirmRun(), /about 3 requests to stub/);
    await summary('With the model: 1 passed').waitFor();
    assert.equal(stub.requests.length, 3);

    stub.script = (request) => routeTo(request, 'none');
    await clickRowAction(query, 'Run with the Model');
    await confirmRun('Run Without the Cache');
    await testRow(query, 'failed').waitFor();
    assert.equal(stub.requests.length, 6);
  });
});
