import fs from 'node:fs';
import { Command } from 'commander';
import { embeddingOptions, embedderFrom } from '../../server/src/cli/model-options';

export function readLines(file: string) {
  return fs
    .readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** The embedding model that the flags name, as on the command line. */
export function embeddingsIn(flags: string[]) {
  const command = new Command().allowUnknownOption().allowExcessArguments();
  for (const option of embeddingOptions()) command.addOption(option);
  return embedderFrom(command.parse(flags, { from: 'user' }).opts());
}

export const percent = (part: number, whole: number) => Number(((100 * part) / whole).toFixed(1));

export function cpuMs(work: () => unknown) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
