import type { Project } from '../../api/project';
import { htmlReport, jsonReport, junitReport } from '../../api/reports';
import type { TestResults } from '../../api/tests';
import { mapFile, toCorePath } from '../../base/paths';
import { checkWritable, writeSafely } from '../../base/write';
import { escapeMarkup, escapeText } from '../escape';
import { displayPath } from '../selection';
import { print } from '../terminal';
import { comparisonText } from './comparison';
import type { FileFormat, TestFlags } from './flags';
import { FILE_FORMATS, reportOptions } from './report-files';
import { printRun } from './text';

/** Before the run, which may be long and cost money. */
export function checkOutputFiles(flags: TestFlags): void {
  for (const file of FILE_FORMATS.flatMap((format) => flags[format] ?? []))
    checkWritable(file, reportOptions(file));
}

export async function writeOutputs(project: Project, results: TestResults, flags: TestFlags): Promise<void> {
  const { run, comparison: compared } = results;
  const comparison = compared && { ...compared, cases: mapFile(compared.cases, displayPath) };
  const folder = toCorePath('.');
  const render = async (format: FileFormat): Promise<string> => {
    if (format === 'json') return escapeText(jsonReport({ run, comparison }, folder));
    return escapeMarkup(
      await (format === 'junit' ? junitReport(run, folder) : htmlReport(project, run, flags.skill)),
    );
  };
  if (flags.format !== 'text') print({ escaped: await render(flags.format) });
  else if (run.results.length > 0) printRun(run, flags.verbose ?? false);
  if (flags.format === 'text' && comparison) print(comparisonText(comparison));
  for (const format of FILE_FORMATS) {
    const file = flags[format];
    if (!file) continue;
    const text = await render(format);
    writeSafely(file, `${text}\n`, reportOptions(file));
  }
}
