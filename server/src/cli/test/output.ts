import { stringifyExact } from '../../formats/exact';
import { junitOf } from '../../testing/report/junit';
import { reportPage } from '../../testing/report/render';
import { subjectsOf } from '../../testing/report/subjects';
import { runAsJson } from '../../testing/saved';
import { toCorePath } from '../../base/paths';
import { checkWritable, writeSafely } from '../../base/write';
import { comparisonText } from '../against';
import { escapeMarkup, escapeText } from '../escape';
import type { Selection } from '../selection';
import { print } from '../terminal';
import type { FileFormat, TestFlags } from './flags';
import { FILE_FORMATS, reportOptions } from './report-files';
import { printRun } from './text';
import type { TestResults } from './verdict';

/** Before the run, which may be long and cost money. */
export async function checkOutputFiles(flags: TestFlags): Promise<void> {
  for (const file of FILE_FORMATS.flatMap((format) => flags[format] ?? []))
    checkWritable(file, reportOptions(file));
}

export async function writeOutputs(
  { run, comparison }: TestResults,
  { registry, skills }: Selection,
  flags: TestFlags,
): Promise<void> {
  const folder = toCorePath('.');
  const render = async (format: FileFormat): Promise<string> => {
    if (format === 'json') return escapeText(stringifyExact({ ...runAsJson(run, folder), comparison }, 2));
    if (format === 'junit') return escapeMarkup(await junitOf(run, folder));
    const chosen = skills.filter(({ name }) => flags.skill?.includes(name) ?? true);
    return escapeMarkup(reportPage(run, subjectsOf(registry, chosen)));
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
