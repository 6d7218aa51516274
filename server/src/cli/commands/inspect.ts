import type { Command } from 'commander';
import { formatOption } from '../options';

export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('list what a skill or plugin runs, grants, contacts and hides, without running it')
    .argument('[path]', 'a folder or a zip', '.')
    .addOption(formatOption())
    .action(async (path: string, { format }: { format: 'text' | 'json' }) =>
      (await import('../inspect')).printInspection(path, format),
    );
}
