import { groupBy } from '../../base/group-by';
import { labelOfIntent } from '../../base/labels';
import { relativePath } from '../../base/paths';
import { sumOf } from '../../base/statistics';
import { tallyOf } from '../metrics';
import type { CaseResult, TestRun } from '../result';

const ELEMENTS = { failed: 'failure', errored: 'error', skipped: 'skipped' } as const;
// XML 1.0 has no way to write these, not even escaped.
const UNWRITABLE = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** One suite for each skill. Paths are relative to `folder`. */
export async function junitOf({ results }: TestRun, folder: string): Promise<string> {
  const { XMLBuilder } = await import('fast-xml-parser');
  const testsuite = [...groupBy(results, (result) => result.case.skill)].map(([skill, own]) => ({
    ...suiteAttributes(skill, own),
    testcase: withDistinctNames(own).map((result) => testcaseOf(result, folder)),
  }));
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  const xml = builder.build({ testsuites: { ...suiteAttributes('skilldesk', results), testsuite } });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml.trimEnd().replace(UNWRITABLE, '\uFFFD')}`;
}

/** GitLab keeps only one case of each class and name. */
function withDistinctNames(results: readonly CaseResult[]): CaseResult[] {
  const taken = new Set<string>();
  return results.map((result) => {
    const { kind, name: written } = result.case;
    let name = written;
    for (let count = 2; taken.has(`${kind} ${name}`); count++) name = `${written} (${count})`;
    taken.add(`${kind} ${name}`);
    return { ...result, case: { ...result.case, name } };
  });
}

function suiteAttributes(name: string, results: readonly CaseResult[]): object {
  const { total, failed, errored, skipped } = tallyOf(results);
  const time = sumOf(results, ({ durationMs }) => durationMs) / 1000;
  return {
    '@name': name,
    '@tests': total,
    '@failures': failed,
    '@errors': errored,
    '@skipped': skipped,
    '@time': time,
  };
}

function testcaseOf(
  { case: testCase, status, doubt, message: reason, durationMs, diff, rival, trace: { intent } }: CaseResult,
  folder: string,
): object {
  const message = doubt ? `Doubt: ${reason}` : reason;
  const text = [
    message,
    intent && `${labelOfIntent(intent)}: ${intent.text}`,
    diff && `Expected: ${diff.expected}\nActual: ${diff.actual}`,
    rival && `Description of ${rival.name}: ${relativePath(folder, rival.file)}:${rival.line}`,
  ];
  return {
    '@classname': `${testCase.skill}.${testCase.kind}`,
    '@name': testCase.name,
    '@file': relativePath(folder, testCase.file),
    '@line': testCase.line,
    '@time': durationMs / 1000,
    ...(status !== 'passed' && {
      [ELEMENTS[status]]: { '@message': message.split('\n')[0], '#text': text.filter(Boolean).join('\n') },
    }),
  };
}
