import { Option, type Command } from 'commander';
import type { NewFlags } from '../authoring/new';
import { addModelOptions } from '../model-options';
import { formatOption, names } from '../options';

export function addNewCommand(program: Command): void {
  const command = program
    .command('new')
    .description('create a skill and, from --query, its first test')
    .argument('[name]', 'of the skill and its folder; without one, a model names a skill for --query')
    .option('--in <folder>', 'where its folder goes (default: with the other skills, or in skills)')
    .option('--description <text>', 'what it does and when to use it')
    .option('--query <text>', 'a request that should reach it, as its first test')
    .addOption(
      new Option(
        '--shape <shape>',
        'steps to follow (the default), a script, or a workflow of skills',
      ).choices(['instruction', 'executable', 'composite']),
    )
    .addOption(
      new Option('--script <language>', 'makes an executable skill in this language (default: node)')
        .choices(['node', 'python'])
        .conflicts('steps'),
    )
    .option('--steps <names>', 'makes a composite skill that calls these skills in order', names)
    .addOption(formatOption());
  addModelOptions(command.optionsGroup('Models:')).action(
    async (name: string | undefined, flags: NewFlags) => {
      await (await import('../authoring/new')).runNew(name, flags);
    },
  );
}
