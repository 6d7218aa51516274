import fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runProcess } from '../../../server/src/base/process';
import { isRunning } from '../../support/served';
import { folderOf } from '../../support/skills';

const standStill = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

test.skipIf(process.platform === 'win32')(
  'a stall just after a program ends loses none of its output',
  async () => {
    // A descendant outside the process group prints, so that the output is still unread when the stall begins.
    const cwd = folderOf({
      'main.js': `const script = 'until [ -e go ]; do sleep 0.01; done; echo late; touch printed';
      require('child_process').spawn('sh', ['-c', script], { detached: true, stdio: 'inherit' }).unref();
      require('fs').writeFileSync('pid', String(process.pid));
      require('fs').writeFileSync('started', '');`,
    });
    const exists = (file) => fs.existsSync(`${cwd}/${file}`);
    const env = { PATH: process.env.PATH };
    const result = runProcess({
      program: process.execPath,
      args: ['main.js'],
      cwd,
      env,
      timeoutSeconds: 100,
    });
    do await setImmediate();
    while (!exists('started') || isRunning(Number(fs.readFileSync(`${cwd}/pid`, 'utf8'))));
    fs.writeFileSync(`${cwd}/go`, '');
    do standStill(1100);
    while (!exists('printed'));
    expect(await result).toMatchObject({ exitCode: 0, stdout: 'late\n' });
  },
);
