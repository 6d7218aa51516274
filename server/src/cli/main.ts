#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { UserError } from '../workspace/faults';
import { addCatalogCommand } from './commands/catalog';
import { addCheckCommand } from './commands/check';
import { addRouteCommand } from './commands/route';
import { addTestCommand } from './commands/test';
import { EXIT, printable } from './terminal';

const program = new Command('skilldesk')
  .description('Check, route and test agent skills.')
  .version(version)
  .showHelpAfterError('Add --help to see the options.')
  .exitOverride();

addCheckCommand(program);
addCatalogCommand(program);
addRouteCommand(program);
addTestCommand(program);
program
  .command('lsp')
  .description('run the language server on stdio')
  .option('--stdio', 'accepted for editors that pass it')
  .option('--clientProcessId <pid>', 'exit when this process has gone')
  .action(async () => void (await import('../lsp/main')));

// `skilldesk check | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.unusable;
    return;
  }
  console.error(error instanceof UserError ? `error: ${printable(error.message)}` : error);
  process.exitCode = EXIT.unusable;
});
