import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { clickRowAction, testRow } from './tests-view';
import {
  closeEditors,
  enter,
  eventually,
  findings,
  hoverOver,
  opened,
  openFile,
  page,
  palette,
  pane,
  pick,
  readFile,
  row,
  screenshot,
  showSidebar,
  uriOf,
  useExamples,
  writeFiles,
} from './ui';

const WORKFLOW = 'skills/support-report/workflow.yaml';

describe('editing', () => {
  before(async () => {
    await useExamples();
    await showSidebar();
  });

  it('explains a key on hover', async () => {
    await openFile('skills/log-digest/SKILL.md', 'arameters:');
    await hoverOver('cursor', 'JSON Schema');
    await screenshot('editing-hover');
  });

  it('completes a half-typed key, and then its value', async () => {
    const { document } = await openFile('skills/commit-message/SKILL.md', '\nmetadata');
    const suggestion = (label: string) =>
      page.locator('.suggest-widget.visible .focused', { hasText: label });
    await page.keyboard.type('\nenab');
    await page.keyboard.press('Control+Space');
    await suggestion('enabled').waitFor();
    await screenshot('editing-completion');
    await page.keyboard.press('Tab');
    await eventually(() => document.getText().includes('\nenabled: '));
    await page.keyboard.type('f');
    await suggestion('false').waitFor();
    await page.keyboard.press('Tab');
    await row('Skills', 'commit-message').getByText('disabled').waitFor();
  });

  it('renames a skill, its folder and the step that calls it, and offers the other mentions', async () => {
    writeFiles({
      'CLAUDE.md': 'See skills/redact-text/SKILL.md.\nFirst redact-text runs.\nOnce it was redact-text.\n',
    });
    await vscode.commands.executeCommand('skilldesk.refresh');
    await openFile('skills/redact-text/SKILL.md', 'redact-text');
    await page.keyboard.press('F2');
    await page.locator('.rename-input:focus').fill('mask-text');
    await page.keyboard.press('Enter');
    const offered = page
      .locator('.bulk-edit-panel .monaco-list-row', { hasText: 'First' })
      .getByRole('checkbox');
    assert.equal(await offered.isChecked(), false);
    await screenshot('editing-rename');
    await offered.click();
    await page.locator('.bulk-edit-panel').getByRole('button', { name: 'Apply' }).click();
    await eventually(
      () =>
        readFile('CLAUDE.md') ===
        'See skills/mask-text/SKILL.md.\nFirst mask-text runs.\nOnce it was redact-text.\n',
    );
    await row('Skills', 'mask-text').waitFor();
    await eventually(() => readFile(WORKFLOW).includes('skill: mask-text'));
    await eventually(() => readFile('skills/mask-text/SKILL.md').includes('name: mask-text'));
    assert.equal(fs.existsSync(uriOf('skills/redact-text').fsPath), false);
    await eventually(() => findings(WORKFLOW).length + findings('skills/mask-text/SKILL.md').length === 0);
  });

  it('renames a skill inside a plugin of the same name, and leaves the plugin', async () => {
    const plugin = 'drafts/tide-table';
    const files = (name: string) => ({
      [`${plugin}/.claude-plugin/plugin.json`]: '{ "name": "tide-table" }\n',
      [`${plugin}/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Reads tides. Use when sailing.\n---\n`,
      [`${plugin}/README.md`]: `Type /tide-table:${name}.\nWe wrote tide-table for sailors.\n`,
    });
    writeFiles(files('tide-table'));
    await vscode.commands.executeCommand('skilldesk.refresh');
    await openFile(`${plugin}/skills/tide-table/SKILL.md`, 'tide-table');
    await page.keyboard.press('F2');
    await page.locator('.rename-input:focus').fill('read-tides');
    await page.keyboard.press('Enter');
    const preview = page.locator('.bulk-edit-panel');
    const boxOf = (text: string) =>
      preview.locator('.monaco-list-row', { hasText: text }).getByRole('checkbox');
    await eventually(async () => !(await boxOf('We wrote').isChecked()));
    await eventually(() => boxOf('Type /').isChecked());
    await screenshot('editing-rename-plugin');
    await preview.getByRole('button', { name: 'Apply' }).click();
    const expected = files('read-tides');
    await eventually(() => Object.entries(expected).every(([file, text]) => readFile(file) === text));
    assert.deepEqual(fs.readdirSync(uriOf('drafts').fsPath), ['tide-table']);
    assert.deepEqual(fs.readdirSync(uriOf(`${plugin}/skills`).fsPath), ['read-tides']);
    await closeEditors();
    fs.rmSync(uriOf('drafts').fsPath, { recursive: true });
  });

  it('renames a copied skill, and leaves the original and its callers', async () => {
    const callers = ['SKILL.md', 'workflow.yaml', 'tests/skilltest.yaml'].map(
      (name) => `skills/support-report/${name}`,
    );
    const others = ['skills/log-digest/SKILL.md', 'skills/README.md', ...callers];
    const before = others.map((file) => readFile(file));
    fs.cpSync(uriOf('skills/log-digest').fsPath, uriOf('skills/log-digest copy').fsPath, { recursive: true });
    await pane('Skills').locator('.monaco-list-row', { hasText: 'log-digest' }).nth(1).waitFor();
    await openFile('skills/log-digest copy/SKILL.md', 'log-digest');
    await page.keyboard.press('F2');
    await page.locator('.rename-input:focus').fill('trace-summary');
    await page.keyboard.press('Enter');
    await row('Skills', 'trace-summary').waitFor();
    await eventually(() => readFile('skills/trace-summary/SKILL.md').includes('name: trace-summary'));
    await vscode.workspace.saveAll();
    assert.deepEqual(
      others.map((file) => readFile(file)),
      before,
    );
  });

  it('undoes a rename from the renamed file', async () => {
    writeFiles({
      'drafts/fold-maps/SKILL.md': '---\nname: fold-maps\ndescription: Folds maps. Use when lost.\n---\n',
    });
    await vscode.commands.executeCommand('skilldesk.refresh');
    await openFile('drafts/fold-maps/SKILL.md', 'fold-maps');
    await page.keyboard.press('F2');
    await page.locator('.rename-input:focus').fill('roll-maps');
    await page.keyboard.press('Enter');
    await eventually(() => readFile('drafts/roll-maps/SKILL.md').includes('name: roll-maps'));
    await page.keyboard.press('Control+z');
    await eventually(() => fs.existsSync(uriOf('drafts/fold-maps').fsPath));
    await eventually(() => vscode.window.activeTextEditor?.document.getText().includes('name: fold-maps'));
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    fs.rmSync(uriOf('drafts').fsPath, { recursive: true });
  });

  it("renames nothing while a script in the skill's folder has unsaved changes", async () => {
    writeFiles({
      'drafts/dry-maps/SKILL.md': '---\nname: dry-maps\ndescription: Dries maps. Use when wet.\n---\n',
      'drafts/dry-maps/dry.sh': 'cat drafts/dry-maps/SKILL.md\n',
    });
    await vscode.commands.executeCommand('skilldesk.refresh');
    await openFile('drafts/dry-maps/dry.sh', 'cat');
    await page.keyboard.type('# ');
    await openFile('drafts/dry-maps/SKILL.md', 'dry-maps');
    await page.keyboard.press('F2');
    await page.locator('.rename-input:focus').fill('air-maps');
    await page.keyboard.press('Enter');
    await page.getByText('dry.sh has unsaved changes').first().waitFor();
    assert.equal(fs.existsSync(uriOf('drafts/air-maps').fsPath), false);
    await closeEditors();
    fs.rmSync(uriOf('drafts').fsPath, { recursive: true });
  });

  it('leaves Enter to the author after a completed description', async () => {
    writeFiles({ 'drafts/blank/SKILL.md': '---\nname: blank\n---\n' });
    const { document } = await openFile('drafts/blank/SKILL.md', '\n---');
    await page.keyboard.type('\ndescr');
    await page.keyboard.press('Control+Space');
    await page.locator('.suggest-widget.visible .focused', { hasText: 'description' }).waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.type('Sums', { delay: 150 });
    await page.keyboard.press('Enter');
    await eventually(() => /description: Sums\n *\n---/.test(document.getText()));
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    fs.rmSync(uriOf('drafts').fsPath, { recursive: true });
  });

  it('creates a skill whose first tests pass', async () => {
    // While the deleted drafts still count, there are two folders to choose from.
    await vscode.commands.executeCommand('skilldesk.refresh');
    await palette('Skilldesk: New Skill');
    await pick('Executable skill in Node.js');
    await enter('The name of the skill', 'count-chars');
    await enter('What the skill does', '统计一段文字的字数。当用户询问文章有多少字时使用。');
    await enter('A request', '这篇文章有多少字？');
    await opened('count-chars/SKILL.md');
    await clickRowAction('count-chars', 'Run');
    await row('Skills', 'count-chars').getByText('2 passed').waitFor();
    await testRow('count-chars', 'passed').waitFor();
    assert.deepEqual(findings('skills/count-chars/SKILL.md'), []);
    await screenshot('editing-new-skill');
  });
});
