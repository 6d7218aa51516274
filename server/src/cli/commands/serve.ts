import { InvalidArgumentError, type Command } from 'commander';
import { addEmbeddingOptions } from '../model-options';
import { positiveInteger } from '../options';
import { addScriptOptions } from '../script-options';
import type { ServeFlags } from '../serve';

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('offer the skills to an agent, as an MCP server')
    .argument('[paths...]', 'a project, a folder of skills or one skill; by default the current folder')
    .option('--http <port>', 'serve HTTP instead of stdio; 0 takes a free port', port)
    .option(
      '--bind <address>',
      'where HTTP listens; any address but loopback needs SKILLDESK_SERVE_TOKEN',
      '127.0.0.1',
    )
    .option('--allow-origin <origin>', 'a web page that may call; may be repeated', origins)
    .option('--trace <file>', 'append a line of JSON for each search and call')
    .option('--timeout <seconds>', 'time limit of each script (default: 30)', positiveInteger);
  addEmbeddingOptions(addScriptOptions(command));
  command.action(async (paths: string[], flags: ServeFlags) =>
    (await import('../serve')).serve(paths, flags),
  );
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError('Give a port from 0 to 65535.');
}

function origins(text: string, earlier: string[] = []): string[] {
  if (/^https?:/.test(text) && URL.canParse(text)) return [...earlier, new URL(text).origin];
  throw new InvalidArgumentError('Write it like https://example.com.');
}
