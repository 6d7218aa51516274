import fs from 'node:fs';
import path from 'node:path';
import Mocha from 'mocha';
import * as vscode from 'vscode';
import { connect, resetWindow, scratch, screenshot } from '../ui';

const OUTPUT_FILE = path.join(scratch, 'output');
const RESUME_FILE = path.join(scratch, 'resume-after');

const say = (line: string) => fs.appendFileSync(OUTPUT_FILE, `${line}\n`);

function reporter(runner: Mocha.Runner) {
  runner.on('pass', (test) => say(`ok      ${test.fullTitle()} (${test.duration} ms)`));
  runner.on('pending', (test) => say(`skipped ${test.fullTitle()}`));
  runner.on('fail', (test, error) => say(`FAILED  ${test.fullTitle()}\n${error.stack}`));
}

/** As the `after` of a `describe`. A reload ends this process, so the next one goes on from the next `describe`. */
export async function reloadWindow() {
  fs.writeFileSync(RESUME_FILE, this.test.parent.title);
  // It is cancelled as the process ends.
  vscode.commands.executeCommand('workbench.action.reloadWindow').then(undefined, () => undefined);
  await new Promise(() => undefined);
}

function skipFinished({ suites }: Mocha.Suite) {
  if (!fs.existsSync(RESUME_FILE)) return;
  const last = fs.readFileSync(RESUME_FILE, 'utf8');
  suites.splice(0, suites.findIndex(({ title }) => title === last) + 1);
}

/** Counted in the output, which outlasts a reload. */
function summarize() {
  const lines = fs.readFileSync(OUTPUT_FILE, 'utf8').split('\n');
  const count = (mark: string) => lines.filter((line) => line.startsWith(mark.padEnd(8))).length;
  say(`${count('ok')} passed, ${count('FAILED')} failed, ${count('skipped')} skipped`);
  return count('FAILED');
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
    skipFinished(mocha.suite);
    for (const suite of mocha.suite.suites) suite.afterAll(resetWindow);
    const failed: number = await new Promise((resolve) => {
      const runner = mocha.run(resolve);
      // Built-in extensions share this process, and their stray errors are not ours.
      process.off('uncaughtException', runner.uncaught).off('unhandledRejection', runner.unhandled);
    });
    failures = Math.max(failed, summarize());
  } catch (error) {
    say(error.stack);
  }
  fs.writeFileSync(path.join(scratch, 'failures.tmp'), String(failures));
  fs.renameSync(path.join(scratch, 'failures.tmp'), path.join(scratch, 'failures'));
}
