import assert from 'node:assert/strict';
import fs from 'node:fs';
import { skillFile } from '../support/files';
import {
  configure,
  hoverOver,
  opened,
  page,
  pane,
  row,
  screenshot,
  showSidebar,
  uriOf,
  useExamples,
  useFiles,
  writeFiles,
} from './ui';

describe('the Skills view', () => {
  it("shows a skill's files beneath it, and opens one", async () => {
    await useExamples();
    await showSidebar();
    await row('Skills', 'csv-profile').locator('.monaco-tl-twistie').click();
    await row('Skills', 'main.py').click();
    await opened('csv-profile/main.py');
    await hoverOver(row('Skills', 'commit-message'), 'staged diff');
    await screenshot('registry-examples');
  });

  it('follows files that come and go outside the editor', async () => {
    writeFiles({ 'skills/csv-profile/notes.txt': '' });
    await row('Skills', 'notes.txt').waitFor();
    fs.rmSync(uriOf('skills/csv-profile/notes.txt').fsPath);
    await row('Skills', 'notes.txt').waitFor({ state: 'detached' });
  });

  it('follows a skill whose folders were made in one step, as an agent makes them', async () => {
    const folder = 'skills/outdoors/walking/day/hike';
    fs.mkdirSync(uriOf(folder).fsPath, { recursive: true });
    // Once this shows, the editor has reported the new folders, and the skill is news of its own.
    writeFiles({ 'skills/csv-profile/later.txt': '' });
    await row('Skills', 'later.txt').waitFor();
    writeFiles({
      [`${folder}/SKILL.md`]: skillFile('hike', 'Plans a day hike. Use when asked for a trail.'),
    });
    await row('Skills', 'hike').waitFor();
    fs.rmSync(uriOf(`${folder}/SKILL.md`).fsPath);
    await row('Skills', 'hike').waitFor({ state: 'detached' });
  });

  it('arranges skills by group', async () => {
    await configure({ 'skilldesk.registry.arrangeBy': 'group' });
    await row('Skills', 'operations').waitFor();
    assert.equal(await row('Skills', 'log-digest').getAttribute('aria-level'), '2');
    await configure({ 'skilldesk.registry.arrangeBy': undefined });
  });

  it('says in the status bar what it leaves out', async () => {
    writeFiles({ 'skills/archive/old/SKILL.md': skillFile('old', 'Plans a trip. Use when asked for one.') });
    const status = page.locator('.statusbar-item[id$="skilldesk.status"]');
    await hoverOver(status, '1 here, such as skills/archive/old/SKILL.md');
    await screenshot('registry-left-out');
  });

  it('marks dropped and shadowed skills, and keeps their text as text', async () => {
    await useFiles({
      '.agents/skills/hike/SKILL.md': skillFile('hike', 'Plans a day hike. Use when asked for a trail.'),
      '.gemini/skills/hike/SKILL.md': skillFile(
        'hike',
        'Raises prices, see [here](command:workbench.action.quit). Use when asked for a rate.',
      ),
      '.agents/skills/maps/SKILL.md': `\uFEFF${skillFile('maps', 'Draws contour lines. Use when asked for terrain.')}`,
    });
    await row('Skills', 'maps').getByText('dropped').waitFor();
    const hover = await hoverOver(pane('Skills').getByText('shadowed'), '[here](command:');
    assert.equal(await hover.locator('a').count(), 0);
    await screenshot('registry-troubles');
  });
});
