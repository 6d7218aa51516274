import type { Command } from 'commander';
import { tuneForShortRun } from '../check/v8-flags';
import type { CheckFlags } from '../check/run';
import { addEmbeddingOptions } from '../model-options';
import { formatOption, hostOption, wholeNumber } from '../options';

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('report what would keep skills from loading or being picked')
    .argument('[paths...]', 'folders or files; the current folder by default')
    .addOption(hostOption("check for this host instead of each skill's own targets"))
    .option('--fix', 'apply the safe fixes first')
    .option('--against <ref>', 'also check versions, changelogs and contracts against a git ref')
    .option('--only-new', 'with --against, leave out the findings that the ref has too')
    .option('--max-warnings <n>', 'exit 1 if there are more warnings than this', wholeNumber)
    .option('--fail-if-empty', 'exit 1 if no skill is found')
    .option('--quiet', 'leave out findings of level info')
    .addOption(formatOption('sarif', 'github'))
    .action(async (paths: string[], options: CheckFlags) => {
      tuneForShortRun();
      await (await import('../check/run')).runCheck(paths, options);
    });
  addEmbeddingOptions(command);
}
