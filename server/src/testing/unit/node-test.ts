import fs from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { nameOf } from '../../workspace/paths';
import type { UnitReport, UnitRunner } from './runner';

// Node's own JUnit reporter loses the failure of a test that has subtests, and mangles quotes in names.
const REPORTER = `export default async function* (events) {
  for await (const { type, data } of events) {
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const { type: kind, error, duration_ms: durationMs } = data.details;
    const skip = data.skip ?? data.todo;
    if (kind === 'suite' && (!error || error.failureType === 'subtestsFailed')) continue;
    const status = skip ? 'skipped' : error ? 'failed' : 'passed';
    const message = typeof skip === 'string' ? skip : skip ? '' : String(error?.message ?? '').trim();
    yield JSON.stringify({ name: data.name, status, message, durationMs }) + '\\n';
  }
}`;

export const nodeTest: UnitRunner = {
  label: 'node --test',

  async prepare(file, report, scratch) {
    const reporter = path.join(scratch, 'reporter.mjs');
    await fs.writeFile(reporter, REPORTER);
    return [
      '--test',
      `--test-reporter=${pathToFileURL(reporter).href}`,
      `--test-reporter-destination=${report}`,
      '--test-reporter=spec',
      '--test-reporter-destination=stdout',
      file,
    ];
  },

  read(report, file) {
    const lines = report.split('\n').slice(0, -1);
    // An entry named after the file is its own failure to load.
    return lines
      .map((line) => JSON.parse(line) as UnitReport)
      .filter(({ name }) => !name.endsWith(nameOf(file)));
  },
};
