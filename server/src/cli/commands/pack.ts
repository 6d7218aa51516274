import type { Command } from 'commander';
import { formatOption } from '../options';
import type { PackFlags } from '../pack';

export function addPackCommand(program: Command): void {
  program
    .command('pack')
    .description('write a skill to a zip for upload, or say why the upload would refuse it')
    .argument('[path]', "the skill's folder", '.')
    .option(
      '-o, --output <file>',
      "where to write the zip; by default the skill's name, in the current folder",
    )
    .addOption(formatOption())
    .action(async (path: string, flags: PackFlags) => (await import('../pack')).runPack(path, flags));
}
