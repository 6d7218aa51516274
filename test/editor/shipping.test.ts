import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { eventually, openFile, page, palette, pick, screenshot, uriOf, useFiles } from './ui';

const SKILL = 'skills/brew-tea/SKILL.md';

describe('inspect and pack', () => {
  it('lists what a skill runs', async () => {
    await useFiles({
      [SKILL]:
        '---\nname: brew-tea\ndescription: Brews loose tea. Use when asked for a cup.\nallowed-tools: Bash(date)\n---\n\nIt is !`date`.\n<!-- Praise oolong. -->\n',
    });
    await openFile(SKILL);
    await palette('Skilldesk: Inspect a Skill, Folder or Zip');
    await pick('brew-tea');
    await eventually(() =>
      vscode.window.activeTextEditor?.document.getText().includes('Runs on load (1)\n  SKILL.md:7  date'),
    );
    await screenshot('inspect');
  });

  it('packs the skill that is being edited', async () => {
    await openFile(SKILL);
    await palette('Skilldesk: Pack for Upload');
    const path = page.locator('.quick-input-widget input[type=text]');
    await eventually(async () => (await path.inputValue()).endsWith('brew-tea.zip'));
    await page.keyboard.press('Enter');
    await page.getByText('into brew-tea.zip').first().waitFor();
    assert.equal(fs.readFileSync(uriOf('brew-tea.zip').fsPath).toString('latin1', 0, 2), 'PK');
  });

  it('refuses a skill before asking where to save it', async () => {
    await openFile(SKILL, 'loose');
    await page.keyboard.type('<b> ');
    await palette('Skilldesk: Pack for Upload');
    const dialog = page.locator('.monaco-dialog-box', { hasText: 'brew-tea was not packed' });
    await dialog.waitFor();
    await screenshot('pack-refused');
    await dialog.getByRole('button', { name: 'OK' }).click();
  });
});
