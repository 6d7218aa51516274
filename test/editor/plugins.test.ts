import {
  eventually,
  hoverOver,
  openFile,
  palette,
  row,
  rulesIn,
  screenshot,
  showSidebar,
  useFiles,
  webview,
} from './ui';

const MANIFEST = '.claude-plugin/plugin.json';

describe('a plugin', () => {
  it('shows its commands and names, and checks and explains its manifest', async () => {
    await useFiles({
      [MANIFEST]: '{\n  "name": "garden",\n  "skills": ["./gone"]\n}\n',
      'skills/hedge/SKILL.md':
        '---\nname: hedge\ndescription: Trims a hedge. Use when it is overgrown.\n---\n',
      'commands/water.md': '---\ndescription: Waters the beds.\n---\n',
    });
    await showSidebar();
    await row('Skills', 'water').getByText('command · garden').waitFor();
    await openFile(MANIFEST, 'kills');
    await eventually(() => rulesIn(MANIFEST).includes('plugin-path'));
    await palette('Skilldesk: Show What the Agent Sees');
    const panel = await webview('.catalog');
    await panel.getByRole('button', { name: 'garden:water' }).waitFor();
    await openFile(MANIFEST, 'kills');
    await hoverOver('cursor', 'besides those in skills');
    await screenshot('plugins');
  });
});
