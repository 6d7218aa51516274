import { expect, it } from 'vitest';
import { runSkill } from '../../../server/src/api/run';
import { skillFile } from '../../support/skills';
import { registryOnDisk } from './support';

it('calls a skill with no test case, and leaves no handler on the process', async () => {
  const registry = registryOnDisk({
    'echo/SKILL.md': skillFile('echo', 'Echoes its input.'),
    'echo/main.js': 'console.log(JSON.stringify({ success: true, data: JSON.parse(process.argv[2]) }))',
  });
  const handlers = () => ['exit', 'SIGINT', 'SIGTERM'].map((name) => process.listenerCount(name));
  const before = handlers();
  expect(await runSkill({ registry }, 'echo', { a: 1 })).toMatchObject({ success: true, data: { a: 1 } });
  expect(handlers()).toEqual(before);
});
