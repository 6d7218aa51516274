import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as vscode from 'vscode';
import { skillFile } from '../support/files';
import {
  configure,
  eventually,
  opened,
  openFile,
  page,
  pane,
  row,
  rulesIn,
  screenshot,
  showSidebar,
  useFiles,
  webview,
  writeFiles,
} from './ui';

const skill = (name: string, more: string) =>
  skillFile(name, 'Plans a day hike. Use when asked for a trail.', more);

/** The language server is a child of the extension host, in which this test runs too. */
function serverPids() {
  const lines = execFileSync('ps', ['-A', '-o', 'ppid=,pid=,args='], { encoding: 'utf8' }).split('\n');
  const children = lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([parent]) => Number(parent) === process.pid);
  return children
    .filter((words) => words.some((word) => word.endsWith('dist/server.js')))
    .map(([, pid]) => Number(pid));
}

// First in the run: it needs a window in which nothing has happened yet.
describe('the first minute', () => {
  it('starts no server where there are no skills, and offers to create one', async () => {
    await showSidebar();
    await pane('Skills').getByText('No skills here yet').waitFor();
    await pane('Skills').locator('.monaco-button', { hasText: 'New Skill' }).waitFor();
    assert.deepEqual(serverPids(), []);
    await screenshot('first-empty');
  });

  it('leads from the empty view to the walkthrough', async () => {
    await pane('Skills').getByText('Getting Started').click();
    await page.locator('.getting-started-step', { hasText: 'Will it be picked?' }).click();
    await page.locator('.getting-started-step.expanded').getByText('Simulate Routing').waitFor();
    await webview('svg');
    await screenshot('first-walkthrough');
  });

  it('lists a skill that appears on disk, and opens it', async () => {
    writeFiles({ 'skills/plan-hike/SKILL.md': skill('plan-hike', 'version: 1.4.0\n') });
    await row('Skills', 'plan-hike').getByText('1.4.0').waitFor();
    await page.locator('.statusbar-item', { hasText: '1 skill' }).waitFor();
    await row('Skills', 'plan-hike').click();
    await opened('plan-hike/SKILL.md');
  });

  it('offers to take over from the built-in checker when that flags a valid key', async () => {
    const handOver = page.locator('.notification-toast .monaco-button', {
      hasText: 'Use Only Skilldesk',
    });
    // A toast under the pointer does not time out.
    await handOver.hover();
    await screenshot('first-handover');
    await handOver.click();
    const { uri } = vscode.window.activeTextEditor.document;
    await eventually(() => vscode.languages.getDiagnostics(uri).length === 0);
    await configure({ 'files.associations': undefined });
  });

  it('comes back by itself after the server crashes, unsaved text included', async () => {
    await useFiles({ 'hike/SKILL.md': skill('hike', 'metadata: text\n') });
    await openFile('hike/SKILL.md', ': text');
    await eventually(() => rulesIn('hike/SKILL.md').length === 1);
    const [crashed] = serverPids();
    process.kill(crashed, 'SIGKILL');
    await page.keyboard.type('x');
    await eventually(() => assert.deepEqual(rulesIn('hike/SKILL.md'), ['misspelt-key']) ?? true);
    assert.equal(serverPids().filter((pid) => pid !== crashed).length, 1);
  });

  it('restarts a server that hangs, and leaves no request waiting', async () => {
    const [hung] = serverPids();
    process.kill(hung, 'SIGSTOP');
    const unanswered = vscode.commands.executeCommand('skilldesk.refresh');
    await page.keyboard.press('Backspace');
    await eventually(() => !vscode.window.activeTextEditor.document.getText().includes('metadatax'));
    await vscode.commands.executeCommand('skilldesk.restartServer');
    await unanswered;
    assert.deepEqual(
      serverPids().map((pid) => pid === hung),
      [false],
    );
    await eventually(
      () => rulesIn('hike/SKILL.md').length === 1 && rulesIn('hike/SKILL.md')[0] !== 'misspelt-key',
    );
  });
});
