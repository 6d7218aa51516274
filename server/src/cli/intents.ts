import { planIntents, writeIntents } from '../api/intents';
import { enginesFrom, type ModelOptions } from './model-options';
import { displayPath, select } from './selection';
import { print, printable, printError } from './terminal';

export interface IntentsFlags extends ModelOptions {
  readonly save?: boolean;
  readonly refresh?: boolean;
}

export async function runIntents(paths: readonly string[], flags: IntentsFlags): Promise<void> {
  const { save, refresh } = flags;
  const engines = await enginesFrom(flags);
  const project = select(paths);
  const { queries, requests } = planIntents(project, refresh);
  if (engines.chat && requests > 0) printError(`Requests to ${printable(engines.chat.name)}: ${requests}.`);
  const { written, file } = await writeIntents(project, { engines, save, refresh });
  print(`Test queries with an intent: ${queries}. Newly written: ${written}.`);
  print(
    file === undefined
      ? 'To share them with CI, run this again with --save.'
      : `Saved in ${printable(displayPath(file))}. Commit it, so that CI needs no model.`,
  );
}

/** For `--intents`, which must not seem to have worked when it could not. */
export function noteMissingIntents(missing: number): void {
  if (missing > 0)
    printError(
      `Requests with no intent, ranked by their words alone: ${missing}. To write intents, choose a chat model with --provider and --model.`,
    );
}
