import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';
import * as vscode from 'vscode';
import { skillFile } from '../support/files';
import { eventually, opened, openFile, page, palette, screenshot, useFiles, webview } from './ui';

describe('what the agent sees', () => {
  let panel: Frame;
  const entry = (name: string) =>
    panel.locator('li', { has: panel.getByRole('button', { name, exact: true }) });
  const groupOf = (name: string) =>
    panel.locator('.group', { has: panel.getByRole('button', { name, exact: true }) });

  it('marks cut text, dropped skills and the budget', async () => {
    await useFiles({
      'skills/brew-tea/SKILL.md': skillFile('brew-tea', 'Brews <b>loose</b> tea. Use when asked for a cup.'),
      'skills/fold-maps/SKILL.md': skillFile(
        'fold-maps',
        `Folds paper maps. ${'Use when a map will not lie flat. '.repeat(46)}`,
      ),
      'skills/mend-socks/SKILL.md': `\uFEFF${skillFile('mend-socks', '缝补袜子。当用户的袜子破洞时使用。Darns heels and toes in wool or cotton.')}`,
      'skills/garden/prune-roses/SKILL.md': skillFile('prune-roses', 'Prunes roses. Use in late winter.'),
    });
    await openFile('skills/brew-tea/SKILL.md', 'Use when');
    await palette('Skilldesk: Show What the Agent Sees');
    panel = await webview('.catalog');
    await panel.getByText('Budget: 8,000 characters').waitFor();
    await panel.locator('.counts').getByText('Left out 1').waitFor();
    await panel.getByText('Built-in skills').waitFor();
    await groupOf('prune-roses').getByText('lies too far below').waitFor();
    await groupOf('fold-maps').getByText('cuts the text at 1536 characters').waitFor();
    await groupOf('mend-socks').getByText('lists only the name').waitFor();
    assert.match(await entry('mend-socks').locator('del').innerText(), /^缝补袜子/);
    await screenshot('catalog');
  });

  it('follows a larger context, another host, and unsaved typing', async () => {
    await panel.getByLabel('Context').selectOption('1000000');
    await entry('mend-socks').locator('del').waitFor({ state: 'detached' });
    await panel.getByLabel('Host').selectOption({ label: 'Codex' });
    await groupOf('mend-socks').getByText('byte order mark').waitFor();
    await screenshot('catalog-codex');

    await panel.getByLabel('Host').selectOption({ label: 'Gemini CLI' });
    await openFile('skills/brew-tea/SKILL.md', 'Use when');
    await page.keyboard.type('Also oolong. ');
    await entry('brew-tea').getByText('Brews <b>loose</b> tea. Also oolong.').waitFor();
  });

  it('opens a skill from its name, beside the panel', async () => {
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    await eventually(() => vscode.window.tabGroups.all.length === 1);
    await entry('prune-roses').getByRole('button').click();
    await opened('prune-roses/SKILL.md');
    assert.equal(vscode.window.activeTextEditor.viewColumn, vscode.ViewColumn.Two);
  });
});
