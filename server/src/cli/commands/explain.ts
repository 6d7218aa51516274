import type { Command } from 'commander';
import { formatOption } from '../options';

export function addExplainCommand(program: Command): void {
  program
    .command('explain')
    .description('say why a rule matters and how to fix its finding')
    .argument('[rule]', 'as check prints it, such as vague-description (default: list the rules)')
    .addOption(formatOption())
    .action(async (rule: string | undefined, { format }: { format: 'text' | 'json' }) => {
      (await import('../explain')).printExplanation(rule, format);
    });
}
