import { nameOf } from '../../base/paths';
import type { UnitReport, UnitRunner } from './runner';

interface Element {
  readonly name?: string;
  readonly classname?: string;
  readonly time?: string;
  readonly message?: string;
  readonly testsuites?: readonly Element[];
  readonly testsuite?: readonly Element[];
  readonly testcase?: readonly Element[];
  readonly failure?: readonly Element[];
  readonly error?: readonly Element[];
  readonly skipped?: readonly Element[];
}

export const pytest: UnitRunner = {
  label: 'pytest',

  // With `-m`, the skill's folder is on the import path, as it is for its entry script.
  prepare: (file, report) => ['-m', 'pytest', file, '-q', '-p', 'no:cacheprovider', `--junitxml=${report}`],

  hasExitedEarly: (stdout) => /^!+ _pytest\.outcomes\.Exit|^INTERNALERROR> SystemExit/m.test(stdout),

  async read(report, file) {
    const { XMLParser } = await import('fast-xml-parser');
    const parser = new XMLParser({
      ignoreAttributes: false,
      attributeNamePrefix: '',
      htmlEntities: true,
      isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
    });
    const module = nameOf(file).replace(/\.py$/, '');
    // An entry with no class name is the file's own failure to load, and one of "pytest" is the runner's.
    return testcasesIn(parser.parse(report) as Element)
      .filter(({ classname, skipped }) => (classname && classname !== 'pytest') || skipped)
      .map((testcase) => reportOf(testcase, module));
  },
};

function testcasesIn({ testsuites = [], testsuite = [], testcase = [] }: Element): Element[] {
  return [...testcase, ...[...testsuites, ...testsuite].flatMap(testcasesIn)];
}

function reportOf(
  { name = '', classname = '', time, error, failure, skipped }: Element,
  module: string,
): UnitReport {
  const path = classname.split('.');
  const [bareName = name] = name.split('[');
  const said = (error ?? failure ?? skipped)?.[0]?.message;
  // A fixture that raises has met the skill's code; one that does not exist is a broken test.
  const isBroken = error && /fixture '.*' not found/.test(said ?? '');
  return {
    name: classname && [...path.slice(path.lastIndexOf(module) + 1), bareName].join('::'),
    status: isBroken ? 'errored' : (error ?? failure) ? 'failed' : skipped ? 'skipped' : 'passed',
    message: said ? `${name.slice(bareName.length)} ${said}`.trim() : '',
    durationMs: Number(time ?? 0) * 1000,
  };
}
