import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, page, pane, row, screenshot, showSidebar, useFiles, writeFiles } from './ui';

const skill = (name: string, description: string, more = '') =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\n\nSteps.\n`;

describe('registry tree', () => {
  it('offers to create a skill when there is none', async () => {
    await useFiles({ 'README.md': '# Empty\n' });
    await showSidebar();
    await pane('Skills').getByText('No skills here yet').waitFor();
    await pane('Skills').locator('.monaco-button', { hasText: 'New Skill' }).waitFor();
    await screenshot('registry-empty');
  });

  it('lists a skill that appears on disk, and opens it', async () => {
    writeFiles({
      'skills/plan-hike/SKILL.md': skill(
        'plan-hike',
        'Plans a day hike. Use when asked for a trail.',
        'version: 1.4.0\n',
      ),
    });
    await row('Skills', 'plan-hike').getByText('1.4.0').waitFor();
    await row('Skills', 'plan-hike').click();
    await eventually(() => vscode.window.activeTextEditor?.document.uri.path.endsWith('plan-hike/SKILL.md'));
    assert.equal(await page.locator('.statusbar-item', { hasText: '1 skill' }).count(), 1);
    await screenshot('registry-one');
  });
});
