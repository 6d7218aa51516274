import type { Command } from 'commander';
import type { CatalogFlags } from '../catalog';
import { formatOption, hostOption, positiveInteger } from '../options';

export function addCatalogCommand(program: Command): void {
  program
    .command('catalog')
    .description('show the list of skills that a host gives its model')
    .argument('[paths...]', 'a project, a folder of skills or one skill; by default the current folder')
    .addOption(hostOption('the host to imitate').makeOptionMandatory())
    .option(
      '--context-tokens <n>',
      "the model's context window, which limits the size of the list",
      positiveInteger,
    )
    .addOption(formatOption('listing'))
    .action(async (paths: string[], flags: CatalogFlags) =>
      (await import('../catalog')).printCatalog(paths, flags),
    );
}
