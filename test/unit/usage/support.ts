import fs from 'node:fs';
import path from 'node:path';
import { openProject } from '../../../server/src/api/project';
import { readLogs } from '../../../server/src/api/usage/read';
import { usage } from '../../../server/src/api/usage/report';
import { folderOf, skillFile } from '../../support/skills';

export const CLAUDE = '.claude/projects/p/a.jsonl';
export const at = (second) => new Date(Date.UTC(2026, 2, 1, 0, 0, second)).toISOString();
export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export function setUp() {
  const cwd = folderOf({
    '.claude/skills/tea/SKILL.md': skillFile('tea', 'Brews oolong tea. Use when asked to brew or steep tea.'),
    '.claude/skills/bread/SKILL.md': skillFile('bread', 'Bakes sourdough. Use when asked to bake bread.'),
  });
  const home = folderOf({ 'empty.txt': '' });
  const write = (name, content) => {
    const file = path.join(home, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, Array.isArray(content) ? jsonl(content) : content);
    return file;
  };
  const claude = (type) => (second, content, more?) => ({
    ...{ type, cwd, sessionId: 's', uuid: `u${second}`, timestamp: at(second), message: { content } },
    ...more,
  });
  const tool = (second, name, input, more?) =>
    claude('assistant')(second, [{ type: 'tool_use', name, input }], more);
  const look = async (options?) => {
    const project = openProject([], { cwd });
    return usage(project, await readLogs(project, { home, now: new Date('2026-03-10'), ...options }));
  };
  return { cwd, home, write, look, tool, user: claude('user') };
}

export const pairs = ({ requests }) => requests.map(({ query, skill }) => [query, skill]);
export const counts = ({ skills }) =>
  Object.fromEntries(skills.map(({ name, chosen, typed }) => [name, [chosen, typed]]));
