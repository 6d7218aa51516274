#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { messageOf, UserError } from '../base/faults';
import { endChildrenOnExit } from '../base/process';
import { addCatalogCommand } from './commands/catalog';
import { addCheckCommand } from './commands/check';
import { addDraftCommand } from './commands/draft';
import { addExplainCommand } from './commands/explain';
import { addImproveCommand } from './commands/improve';
import { addIntentsCommand } from './commands/intents';
import { addInspectCommand } from './commands/inspect';
import { addNewCommand } from './commands/new';
import { addPackCommand } from './commands/pack';
import { addOverlapsCommand } from './commands/overlaps';
import { addRouteCommand } from './commands/route';
import { addRunCommand } from './commands/run';
import { addServeCommand } from './commands/serve';
import { addTestCommand } from './commands/test';
import { addUsageCommand } from './commands/usage';
import { EXIT, fail, outputError, print, printError } from './terminal';

const program = new Command('skilldesk')
  .description('Write, check, route and test agent skills.')
  .version(version)
  .showHelpAfterError('Add --help to see the options.')
  .configureOutput({
    writeOut: (text) => print(text.trimEnd()),
    writeErr: (text) => printError(text.trimEnd()),
  })
  .exitOverride();

addNewCommand(program);
addCheckCommand(program);
addExplainCommand(program);
addCatalogCommand(program);
addRouteCommand(program);
addOverlapsCommand(program);
addRunCommand(program);
addTestCommand(program);
addDraftCommand(program);
addImproveCommand(program);
addInspectCommand(program);
addPackCommand(program);
addIntentsCommand(program);
addServeCommand(program);
addUsageCommand(program);
program
  .command('lsp')
  .description('run the language server on stdio')
  .option('--stdio', 'accepted for editors that pass it')
  .option('--clientProcessId <pid>', 'exit when this process has gone')
  .action(async () => void (await import('../lsp/main')));

// `skilldesk check | head` closes the pipe early, which is no fault.
process.stdout.on(
  'error',
  (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || crash(outputError(error)),
);
// There is nowhere left to report this, and the exit code must still be the command's.
process.stderr.on('error', () => {});
process.on('uncaughtException', crash);
endChildrenOnExit();

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.passed : EXIT.errored;
  else fail(describe(error));
});

/** Node would print the line that threw, which in a bundle is the whole program. */
function crash(error: unknown): never {
  fail(describe(error));
  process.exit();
}

function describe(error: unknown): string {
  if (error instanceof UserError) return error.message;
  return `Skilldesk stopped on an unexpected error, so its results are incomplete: ${messageOf(error)}`;
}
