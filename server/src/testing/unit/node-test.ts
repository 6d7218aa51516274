import fs from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { nameOf } from '../../base/paths';
import type { UnitReport, UnitRunner } from './runner';

// Node's own JUnit reporter loses the failure of a test that has subtests, and mangles quotes in names.
const REPORTER = `export default async function* (events) {
  for await (const { type, data } of events) {
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const { type: kind, error, duration_ms: durationMs } = data.details;
    const skip = data.skip ?? data.todo;
    if (kind === 'suite' && !skip && (!error || error.failureType === 'subtestsFailed')) continue;
    const status = skip ? 'skipped' : error ? 'failed' : 'passed';
    const message = typeof skip === 'string' ? skip : skip ? '' : String(error?.message ?? '').trim();
    yield JSON.stringify({ name: kind === 'suite' && skip ? '' : data.name, status, message, durationMs }) + '\\n';
  }
}`;

const EARLY_EXIT = 'process.exit() was called before the tests were through';

// To Node, a file that exits with 0 has passed, whatever it left out. A process that ends by itself emits `beforeExit`.
const EXIT_WATCH = `const depth = Number(process.env.SKILLDESK_TEST_DEPTH ?? 0);
process.env.SKILLDESK_TEST_DEPTH = depth + 1;
// The runner is at depth 0, and whatever a test forks is below the file's own process.
if (depth === 1 && require('node:worker_threads').isMainThread) {
  let isThrough = false;
  process.once('beforeExit', () => (isThrough = true));
  process.once('exit', (code) => isThrough || code || require('node:fs').writeSync(2, '\\n${EARLY_EXIT}\\n'));
}`;

export const nodeTest: UnitRunner = {
  label: 'node --test',

  async prepare(file, report, scratch) {
    const reporter = path.join(scratch, 'reporter.mjs');
    await fs.writeFile(reporter, REPORTER);
    const exitWatch = path.join(scratch, 'exit-watch.cjs');
    await fs.writeFile(exitWatch, EXIT_WATCH);
    return [
      `--require=${exitWatch}`,
      '--test',
      `--test-reporter=${pathToFileURL(reporter).href}`,
      `--test-reporter-destination=${report}`,
      '--test-reporter=spec',
      '--test-reporter-destination=stdout',
      file,
    ];
  },

  hasExitedEarly: (stdout) => stdout.includes(EARLY_EXIT),

  read(report, file) {
    const lines = report.split('\n').slice(0, -1);
    // An entry named after the file is its own failure to load.
    return lines
      .map((line) => JSON.parse(line) as UnitReport)
      .filter(({ name }) => !name.endsWith(nameOf(file)));
  },
};
