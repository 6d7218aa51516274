import { expect, it } from 'vitest';
import { skilldesk } from '../support/cli';
import { hasPython } from '../support/python';
import { folderOf, skillFile } from '../support/skills';

const INPUT = { path: 'C:\\new\\', share: '\\\\a\\"b', text: "%PATH% $HOME ^&|<> {a,b} * 'c' 中\n" };

it.for([
  ['main.js', 'console.log(process.argv[2])'],
  ['main.sh', 'printf %s "$1"'],
  ['main.py', 'import sys; print(sys.argv[1])'],
])('%s gets its input unchanged, in a folder with an awkward name', async ([script, source], { skip }) => {
  skip(script === 'main.py' && !hasPython(), 'Python is not installed');
  const folder = folderOf({
    "Ana's 技能 (1)/echo/SKILL.md": skillFile('echo', 'Echoes.'),
    [`Ana's 技能 (1)/echo/${script}`]: source,
  });
  const { stdout } = await skilldesk(folder, ['run', 'echo', '--input', JSON.stringify(INPUT)]);
  expect(JSON.parse(stdout)).toEqual(INPUT);
});
