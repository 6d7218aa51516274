import { InvalidArgumentError, Option } from 'commander';
import { HOST_IDS } from '../api/choices';

export function formatOption(...others: string[]): Option {
  return new Option('--format <format>', 'output format')
    .choices(['text', 'json', ...others])
    .default('text');
}

export function hostOption(description: string): Option {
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
