import { Option, type Command } from 'commander';
import { addEmbeddingOptions, addIntentOptions, addModelOptions, strategyOption } from '../model-options';
import { formatOption, hostOption, positiveInteger, repeated } from '../options';
import type { RouteFlags } from '../route/run';

export function addRouteCommand(program: Command): void {
  const command = program
    .command('route')
    .description('show which skill a request would go to')
    .usage('[options] <query> [paths...]\n       skilldesk route [options] --queries <file> [paths...]')
    .argument('[query]', 'the request, in quotes')
    .argument('[paths...]', 'folders of skills (default: the current folder)')
    .option('--queries <file>', 'route each line of a JSON Lines file, such as {"query": "..."}')
    .addOption(
      new Option('--history <turn>', 'an earlier turn, as "user: ..." or "assistant: ..."; may be repeated')
        .argParser(repeated)
        .conflicts('queries'),
    )
    .addOption(hostOption())
    .option('--plugin <name>', 'route as if only this plugin were installed')
    .addOption(strategyOption())
    .option(
      '--runs <n>',
      'ask the model n times, with the listing in another order each time',
      positiveInteger,
      1,
    )
    .option('--trace', 'also print each prompt and reply')
    .addOption(formatOption());
  addModelOptions(addIntentOptions(command));
  addEmbeddingOptions(command);
  command.action(async (query: string | undefined, paths: string[], options: RouteFlags) => {
    const { runRoute } = await import('../route/run');
    process.exitCode = await runRoute(query === undefined ? paths : [query, ...paths], options);
  });
}
