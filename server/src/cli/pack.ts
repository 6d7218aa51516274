import { pack, type PackResult } from '../api/pack';
import { toCorePath } from '../base/paths';
import { displayPath } from './selection';
import { counted, EXIT, paint, print, printable } from './terminal';

export interface PackFlags {
  readonly output?: string;
  readonly format: 'text' | 'json';
}

export async function runPack(path: string, { output, format }: PackFlags): Promise<void> {
  const packed = await pack(path, { cwd: toCorePath('.'), output: output && toCorePath(output) });
  const result = { ...packed, zip: packed.zip && displayPath(packed.zip) };
  print(format === 'json' ? JSON.stringify(result, null, 2) : asText(result));
  process.exitCode = result.zip ? EXIT.passed : EXIT.failed;
}

function asText({ skill, zip, refusals, warnings, files, leftOut }: PackResult): string {
  const summary = zip
    ? `Wrote ${zip} with ${counted(files.length, 'file')}.`
    : `${skill} was not packed, as the upload would refuse it.`;
  return [
    ...refusals.map((refusal) => `${paint('red', 'error')}  ${printable(refusal)}`),
    ...warnings.map((warning) => `${paint('yellow', 'warning')}  ${printable(warning)}`),
    ...(zip && leftOut.length > 0 ? [paint('dim', printable(`Left out: ${leftOut.join(', ')}`))] : []),
    printable(summary),
  ].join('\n');
}
