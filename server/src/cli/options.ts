import { InvalidArgumentError, Option, type Command } from 'commander';
import { HOST_IDS } from '../api/choices';

export function formatOption(...others: string[]): Option {
  return new Option('--format <format>', 'output format')
    .choices(['text', 'json', ...others])
    .default('text');
}

export function hostOption(
  description = 'route by what this host shows its model; by default spec, or custom if a skill is for your own agent',
): Option {
  return new Option('--host <host>', description).choices(HOST_IDS);
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number, such as 0.');
  return Number(text);
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number of at least 1.');
  return Number(text);
}

/** Separated by commas, or given by repeating the option. */
export function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim())];
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addOptions(command: Command, options: readonly Option[]): Command {
  return options.reduce((result, option) => result.addOption(option), command);
}
