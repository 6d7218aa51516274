import type { Command } from 'commander';

export function addCatalogCommand(program: Command): void {
  program.command('catalog');
}
