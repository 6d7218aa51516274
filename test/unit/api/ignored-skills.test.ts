import { expect, it } from 'vitest';
import { isReported } from '../../../server/src/api/findings';
import { LiveProject } from '../../../server/src/api/live-project';
import { folderOf, skillFile, writeTree } from '../../support/skills';

const MINE = { '.claude/skills/mine/SKILL.md': skillFile('mine', 'Packs bags.') };

async function open(files) {
  const folder = folderOf({ 'skills/shared/SKILL.md': skillFile('shared', 'Books trains.'), ...files });
  const project = new LiveProject({ onChange() {}, onError: (error) => expect.unreachable(String(error)) });
  project.setFolders([folder]);
  await project.scan(() => {});
  return { folder, project, names: () => project.registry.skills.map(({ name }) => name) };
}

it.each(['.claude', '.claude/skills/', '.claude/skills/*', 'mine'])(
  'keeps a skill in a host folder when git ignores %s, and reports on it while it is open',
  async (pattern) => {
    const { folder, project, names } = await open({ ...MINE, '.gitignore': pattern });
    const [file, text] = Object.entries(MINE)[0];
    const isChecked = () => isReported(project, project.registry.named('mine')[0]);
    expect([names(), isChecked()]).toEqual([['mine', 'shared'], false]);
    project.edit(`${folder}/${file}`, text);
    expect([names(), isChecked()]).toEqual([['mine', 'shared'], true]);
    project.close(`${folder}/${file}`);
    expect(names()).toEqual(['mine', 'shared']);
  },
);

it('finds one that is created later', async () => {
  const { folder, project, names } = await open({ '.gitignore': '.claude' });
  writeTree(folder, MINE);
  project.refresh([`${folder}/.claude`]);
  expect(names()).toEqual(['mine', 'shared']);
});

it('leaves out what "exclude" names, and ignored skills that no host reads', async () => {
  const { names } = await open({
    ...MINE,
    'build/copy/SKILL.md': skillFile('copy', 'Copies.'),
    '.gitignore': '.claude\nbuild',
    'skilldesk.yaml': 'exclude: [.claude]',
  });
  expect(names()).toEqual(['shared']);
});
