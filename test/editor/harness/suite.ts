import fs from 'node:fs';
import path from 'node:path';
import Mocha from 'mocha';
import { connect, resetWindow, scratch, screenshot } from '../ui';

const say = (line: string) => fs.appendFileSync(path.join(scratch, 'output'), `${line}\n`);

function reporter(runner: Mocha.Runner) {
  runner.on('pass', (test) => say(`ok      ${test.fullTitle()} (${test.duration} ms)`));
  runner.on('pending', (test) => say(`skipped ${test.fullTitle()}`));
  runner.on('fail', (test, error) => say(`FAILED  ${test.fullTitle()}\n${error.stack}`));
  runner.on('end', () =>
    say(`${runner.stats.passes} passed, ${runner.stats.failures} failed, ${runner.stats.pending} skipped`),
  );
}

/** Runs inside the extension host, where tests have both the `vscode` API and the window itself. */
export async function run(loadTests: () => void) {
  let failures = 1;
  try {
    await connect();
    const mocha = new Mocha({ timeout: 180_000, reporter, failZero: true });
    mocha.suite.emit('pre-require', globalThis, '', mocha);
    afterEach(async function () {
      if (this.currentTest.isFailed())
        await screenshot(`failed-${this.currentTest.title.replace(/\W+/g, '-')}`);
    });
    loadTests();
    for (const suite of mocha.suite.suites) suite.afterAll(resetWindow);
    failures = await new Promise((resolve) => {
      const runner = mocha.run(resolve);
      // Built-in extensions share this process, and their stray errors are not ours.
      process.off('uncaughtException', runner.uncaught).off('unhandledRejection', runner.unhandled);
    });
  } catch (error) {
    say(error.stack);
  }
  fs.writeFileSync(path.join(scratch, 'failures.tmp'), String(failures));
  fs.renameSync(path.join(scratch, 'failures.tmp'), path.join(scratch, 'failures'));
}
