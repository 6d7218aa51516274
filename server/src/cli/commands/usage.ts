import { InvalidArgumentError, type Command } from 'commander';
import { addModelOptions } from '../model-options';
import { formatOption, repeated } from '../options';
import type { UsageFlags } from '../usage-report/run';

export function addUsageCommand(program: Command): void {
  const command = program
    .command('usage')
    .description("show how the skills were used, from your agents' logs and from traces")
    .argument('[paths...]', 'a project, a folder of skills or one skill; by default the current folder')
    .option(
      '--logs <path>',
      "a log, a trace or a folder of them, to read instead of the agents' own; may be repeated",
      repeated,
    )
    .option('--since <date>', 'count from a date, such as 2026-03-01, or for some days, such as 30d', startOf)
    .option('--all', 'count the conversations of every project, not only this one')
    .option('--against <ref>', 'show the requests that would go to another skill now than at a git ref')
    .option('--ask-model', 'send up to 50 requests to the model, to see how often it agrees with the agent')
    .addOption(formatOption());
  addModelOptions(command).action(async (paths: string[], flags: UsageFlags) => {
    process.exitCode = await (await import('../usage-report/run')).printUsage(paths, flags);
  });
}

function startOf(text: string): Date {
  if (/^\d{1,5}d$/.test(text)) return new Date(Date.now() - parseInt(text) * 86_400_000);
  const [day, start] = [text.slice(0, 10), new Date(text)];
  // Date takes 30 February for a day in March.
  if (!isNaN(start.getTime()) && /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day))
    return start;
  throw new InvalidArgumentError('Give a date, such as 2026-03-01, or a number of days, such as 30d.');
}
