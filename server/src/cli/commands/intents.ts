import type { Command } from 'commander';
import type { IntentsFlags } from '../intents';
import { addModelOptions } from '../model-options';

export function addIntentsCommand(program: Command): void {
  const command = program
    .command('intents')
    .description('have a model restate the test queries, for better offline estimates')
    .argument('[paths...]', 'skills, or folders of skills (default: the current folder)')
    .option('--save', 'also write skilldesk.intents.json, to commit')
    .option('--refresh', 'ask again for the intents that are known');
  addModelOptions(command).action(async (paths: string[], flags: IntentsFlags) => {
    const { runIntents } = await import('../intents');
    await runIntents(paths, flags);
  });
}
