import type { Command } from 'commander';
import { formatOption, positiveInteger } from '../options';
import type { RunFlags } from '../run';
import { addScriptOptions } from '../script-options';

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('call a skill and print its result')
    .argument('<name>', 'the skill')
    .argument('[paths...]', 'a project, a folder of skills or one skill; by default the current folder')
    .option('--input <json>', 'the arguments, as a JSON object; - reads standard input', '{}')
    .option('--timeout <seconds>', 'time limit of each script (default: 30)', positiveInteger)
    .addOption(formatOption());
  addScriptOptions(command);
  command.action(async (name: string, paths: string[], flags: RunFlags) => {
    process.exitCode = await (await import('../run')).runNamedSkill(name, paths, flags);
  });
}
