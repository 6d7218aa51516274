import { Option, type Command } from 'commander';
import { DEFAULT_RUNS } from '../../api/choices';
import type { ImproveFlags } from '../authoring/improve';
import { addModelOptions, strategyOption } from '../model-options';
import { formatOption, hostOption, positiveInteger } from '../options';

export function addImproveCommand(program: Command): void {
  const command = program
    .command('improve')
    .description('have a model rewrite a description, and test the rewrite')
    .argument('<skill>', 'its name or its folder')
    .argument('[paths...]', 'folders of the skills that it competes with (default: the current folder)')
    .option('--with <skill>', 'also rewrite this skill, which overlaps with it')
    .option('--write', 'save the rewrite; otherwise only show the diff')
    .addOption(new Option('--plan', 'say how many requests it may take, and send none').conflicts('write'))
    .addOption(hostOption())
    .addOption(strategyOption())
    .option('--runs <n>', 'runs of each routing case', positiveInteger, DEFAULT_RUNS)
    .option('--no-cache', 'ask the model even where a reply is cached')
    .addOption(formatOption());
  addModelOptions(command.optionsGroup('Models:')).action(
    async (skill: string, paths: string[], flags: ImproveFlags) => {
      process.exitCode = await (await import('../authoring/improve')).runImprove(skill, paths, flags);
    },
  );
}
