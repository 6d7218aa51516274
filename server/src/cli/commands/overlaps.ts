import type { Command } from 'commander';
import { addModelOptions } from '../model-options';
import { formatOption, positiveInteger } from '../options';
import type { OverlapsFlags } from '../overlaps';

const DEFAULT_PAIRS = 20;

export function addOverlapsCommand(program: Command): void {
  const command = program
    .command('overlaps')
    .description('have a model look for skills that compete for the same requests')
    .argument('[paths...]', 'a project, a folder of skills or one skill; by default the current folder')
    .option('--limit <n>', 'how many pairs to review, at one request each', positiveInteger, DEFAULT_PAIRS)
    .addOption(formatOption());
  addModelOptions(command).action(async (paths: string[], flags: OverlapsFlags) => {
    process.exitCode = await (await import('../overlaps')).runOverlaps(paths, flags);
  });
}
