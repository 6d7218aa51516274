import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  CASE_KINDS,
  DEFAULT_CONCURRENCY,
  DEFAULT_RUNS,
  DEFAULT_TASK_LIMITS,
  DEFAULT_THRESHOLD,
  MAX_TIMEOUT_SECONDS,
  TASK_AGENT_IDS,
} from '../../api/choices';
import type { Shard } from '../../api/types';
import { addEmbeddingOptions, addIntentOptions, addModelOptions, strategyOption } from '../model-options';
import { formatOption, hostOption, names, positiveInteger } from '../options';
import { addScriptOptions } from '../script-options';
import type { TestFlags } from '../test/flags';

export function addTestCommand(program: Command): void {
  const command = program
    .command('test')
    .description("run the skills' tests")
    .argument('[paths...]', 'skills, or folders of skills (default: the current folder)');

  command
    .optionsGroup('Choosing cases:')
    .option('--skill <names>', 'only the cases of these skills', names)
    .addOption(new Option('--kind <kinds>', `only these kinds: ${CASE_KINDS.join(', ')}`).argParser(kinds))
    .option('--grep <text>', 'only cases whose name or query holds this text')
    .option('--shard <i/n>', 'only part i of n, for a CI matrix', shard)
    .option('--list', 'list the cases and run nothing');

  command
    .optionsGroup('Results:')
    .addOption(formatOption('junit', 'html'))
    .option('--json <file>', 'also write the run as JSON')
    .option('--junit <file>', 'also write JUnit XML')
    .option('--html <file>', 'also write the report')
    .option('--verbose', 'also print passed and skipped cases')
    .option('--against <ref>', 'compare with the skills at a git ref, or with a saved .json run')
    .option(
      '--min-precision <share>',
      'pass routing if this share of the choices of a skill is right, such as 0.9',
      share,
    )
    .option(
      '--min-recall <share>',
      'pass routing if this share of the requests reaches its skill, such as 0.9',
      share,
    )
    .option(
      '--trust-estimate',
      'fail a case that the offline estimate misses, instead of leaving it in doubt',
    )
    .addOption(
      new Option('--confirm-doubts', 'route offline, and ask the model only about the misses').conflicts([
        'trustEstimate',
        'against',
        'minPrecision',
        'minRecall',
      ]),
    );

  command
    .optionsGroup('Running:')
    .addOption(hostOption())
    .addOption(strategyOption())
    .option(
      '--runs <n>',
      'runs of each routing case, and of each eval in an agent',
      positiveInteger,
      DEFAULT_RUNS,
    )
    .option(
      '--threshold <share>',
      'share of the runs that a skill must win to count as chosen',
      threshold,
      DEFAULT_THRESHOLD,
    )
    .option('--concurrency <n>', 'how many cases run at once', positiveInteger, DEFAULT_CONCURRENCY)
    .option('--no-cache', 'ask the model even where a reply is cached')
    .option('--also-without-skill', 'run each eval again without the skill, to show what it adds')
    .option('--no-scripts', 'skip every case that starts a script');
  addScriptOptions(command);

  command
    .optionsGroup('Evals in a real agent:')
    .option(
      '--eval-agent <agents>',
      `run evals with tools in these: ${TASK_AGENT_IDS.join(', ')}, each with an optional :model`,
      names,
    )
    .option('--eval-timeout <seconds>', 'time limit of each run', seconds, DEFAULT_TASK_LIMITS.timeoutSeconds)
    .option('--max-turns <n>', 'most tool calls in each run', positiveInteger, DEFAULT_TASK_LIMITS.maxTurns)
    .option('--allow-network', "let the agent's commands use the network");

  addIntentOptions(addModelOptions(command.optionsGroup('Models:')));
  command.option('--judge-model <name>', 'grades evals, at the same endpoint (default: --model)');
  addEmbeddingOptions(command);

  program.hook('preSubcommand', async (_, chosen) => {
    if (chosen === command) (await import('../test/report-files')).removeEarlierReports(program.args);
  });
  command.action(async (paths: string[], flags: TestFlags) => {
    const { runTest } = await import('../test/run');
    process.exitCode = await runTest(paths, flags);
  });
}

function kinds(text: string, earlier?: string[]): string[] {
  const chosen = names(text, earlier);
  if (chosen.every((kind) => CASE_KINDS.some((known) => known === kind))) return chosen;
  throw new InvalidArgumentError(`Choose from ${CASE_KINDS.join(', ')}.`);
}

function seconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_TIMEOUT_SECONDS) return Number(text);
  throw new InvalidArgumentError(`Give a number of seconds above 0 and up to ${MAX_TIMEOUT_SECONDS}.`);
}

function shard(text: string): Shard {
  const [index = 0, count = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Write it like 2/4, with the first number from 1 up to the second.');
}

function share(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError('Give a share from 0 to 1, such as 0.9 or 90%.');
}

function threshold(text: string): number {
  if (share(text) > 0) return share(text);
  throw new InvalidArgumentError('Give a share above 0, or every skill would count as chosen.');
}
