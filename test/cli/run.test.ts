import { expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { folderOf, skillFile } from '../support/skills';

const KEYS = 'dependencies: [config:region]\nparameters: [{ name: n, type: integer }]';

it.each([
  [['echo', '--input', '{"n": "3"}'], { REGION: 'x' }, 0, { n: 3 }],
  [['echo', 'skills', '--format', 'json'], { REGION: 'x' }, 0, { success: true, steps: [{ name: 'echo' }] }],
  [
    ['echo', '--input', '{"n": "many"}'],
    { REGION: 'x' },
    1,
    { error: { code: 'invalid_input', retryable: false } },
  ],
  [['echo'], { REGION: '' }, 2, { error: { code: 'missing_config' } }],
  [['echo', '--input', '{"n": 1}', '--timeout', '9999999'], { REGION: 'x' }, 0, { n: 1 }],
  [['ecko'], {}, 2, { error: { code: 'unknown_skill' } }],
])('run %j with %j exits with %i', async (args, env, exitCode, printed) => {
  const folder = folderOf({
    'skills/echo/SKILL.md': skillFile('echo', 'Echoes.', KEYS),
    // The pause lets a timeout fire that has overflowed to 1 ms.
    'skills/echo/main.js': 'console.error("log"); setTimeout(console.log, 100, process.argv[2]);',
  });
  const result = await skilldesk(folder, ['run', ...args], env);
  expect(result.exitCode).toBe(exitCode);
  expect(JSON.parse(result.stdout)).toMatchObject(printed);
});
