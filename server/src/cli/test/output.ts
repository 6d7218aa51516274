import { junitOf } from '../../testing/report/junit';
import { reportPage } from '../../testing/report/render';
import { subjectsOf } from '../../testing/report/subjects';
import { runAsJson } from '../../testing/saved';
import { toCorePath } from '../../workspace/paths';
import { checkWritable, writeSafely } from '../../workspace/write';
import { comparisonText } from '../against';
import type { Selection } from '../selection';
import { print } from '../terminal';
import type { FileFormat, TestFlags } from './flags';
import { printRun } from './text';
import type { Findings } from './verdict';

const FILE_FORMATS: readonly FileFormat[] = ['json', 'junit', 'html'];

/** Before the run, which may be long and cost money. */
export async function checkOutputFiles(flags: TestFlags): Promise<void> {
  for (const file of FILE_FORMATS.flatMap((format) => flags[format] ?? [])) checkWritable(file);
}

export async function writeOutputs(
  { run, comparison }: Findings,
  { registry, skills }: Selection,
  flags: TestFlags,
): Promise<void> {
  const folder = toCorePath('.');
  const render = (format: FileFormat): string | Promise<string> => {
    if (format === 'json') return JSON.stringify({ ...runAsJson(run, folder), comparison }, undefined, 2);
    if (format === 'junit') return junitOf(run, folder);
    const chosen = skills.filter(({ name }) => flags.skill?.includes(name) ?? true);
    return reportPage(run, subjectsOf(registry, chosen));
  };
  if (flags.format !== 'text') print(await render(flags.format));
  else if (run.results.length > 0) printRun(run, flags.verbose ?? false);
  if (flags.format === 'text' && comparison) print(comparisonText(comparison));
  for (const format of FILE_FORMATS) {
    const file = flags[format];
    if (!file) continue;
    const text = await render(format);
    writeSafely(file, `${text}\n`);
  }
}
