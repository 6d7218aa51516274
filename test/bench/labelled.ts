import fs from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { addEmbeddingOptions, embedderFrom } from '../../server/src/cli/model-options';
import { readJsonLines } from '../support/files';
import { valueOf } from './flags';

/** Each set with its positive queries. `--intents FILE` takes them from that file, and `--ids even|odd` half of it. */
export function readSets(folder: string, flags: string[]) {
  const [file, ids] = [valueOf(flags, '--intents'), valueOf(flags, '--ids')];
  const restated = file && readJsonLines(file).filter(({ id }) => !ids || id % 2 === Number(ids === 'odd'));
  return fs
    .readdirSync(folder)
    .map((name) => ({ name, folder: path.join(folder, name) }))
    .filter((set) => fs.existsSync(path.join(set.folder, 'queries.jsonl')))
    .map((set) => {
      const lines = restated
        ? restated.filter((line) => line.set === set.name)
        : readJsonLines(path.join(set.folder, 'queries.jsonl'));
      return { ...set, queries: lines.filter((line) => line.should_trigger) };
    })
    .filter(({ queries }) => queries.length > 0);
}

/** The embedding model that the flags name, as on the command line. */
export function embeddingsIn(flags: string[]) {
  const command = new Command().allowUnknownOption().allowExcessArguments();
  addEmbeddingOptions(command);
  return embedderFrom(command.parse(flags, { from: 'user' }).opts());
}

export const percent = (part: number, whole: number) => Number(((100 * part) / whole).toFixed(1));

export function cpuMs(work: () => unknown) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
