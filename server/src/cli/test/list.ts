import { stringifyExact } from '../../api/reports';
import type { TestCase } from '../../api/types';
import { UserError } from '../../base/faults';
import { groupBy } from '../../base/group-by';
import { displayPath } from '../selection';
import { paint, print, printable } from '../terminal';
import type { TestFlags } from './flags';

export function printList(cases: readonly TestCase[], format: TestFlags['format']): void {
  const listed = cases.map((testCase) => ({
    ...testCase,
    file: displayPath(testCase.file),
    skillFile: displayPath(testCase.skillFile),
  }));
  if (format === 'json') return print(stringifyExact({ cases: listed }, 2));
  if (format !== 'text') throw new UserError(`--list has no ${format} form. Use text or json.`);
  for (const [file, inFile] of groupBy(listed, (testCase) => testCase.file)) {
    print(paint('bold', `▸ ${printable(file)}`));
    for (const testCase of inFile) {
      const text = testCase.kind === 'broken' ? testCase.message : testCase.name;
      print(
        `  ${paint('dim', `${String(testCase.line).padStart(4)} ${testCase.kind.padEnd(7)}`)} ${printable(text)}`,
      );
    }
  }
  print(`Cases: ${cases.length}`);
}
