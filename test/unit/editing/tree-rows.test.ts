import { describe, expect, it } from 'vitest';
import { arrange } from '../../../client/src/registry/rows';

function drawn(...folders: string[]) {
  const skills = folders.map((uri) => ({ uri, name: uri.split('/').at(-1) }));
  const draw = (rows) =>
    rows.map((row) =>
      row.kind === 'branch' ? { [`${row.label} ${row.skills.length}`]: draw(row.children) } : row.skill.name,
    );
  return draw(arrange(skills as never, ({ uri }) => uri.split('/').slice(0, -1)));
}

describe('the rows of the Skills view', () => {
  it('leave out the folders that all skills share, and count in names', () => {
    expect(drawn('my/skills/step-10', 'my/skills/step-2')).toEqual(['step-2', 'step-10']);
    expect(drawn()).toEqual([]);
  });

  it('nest folders, join a chain of lone ones, and put skills after folders', () => {
    expect(drawn('a', 'plugins/web/skills/b', 'plugins/db/skills/c', 'plugins/db/skills/more/d')).toEqual([
      { 'plugins 3': [{ 'db/skills 2': [{ 'more 1': ['d'] }, 'c'] }, { 'web/skills 1': ['b'] }] },
      'a',
    ]);
  });
});
