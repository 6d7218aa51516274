import { Option, type Command } from 'commander';
import path from 'node:path';
import type { ScriptSettings } from '../api/run';
import { addOptions, names } from './options';

export type ScriptFlags = Omit<ScriptSettings, 'config'>;

export function addScriptOptions(command: Command): Command {
  return addOptions(command, [
    new Option('--python <program>', 'default: the nearest .venv, then the PATH').env('SKILLDESK_PYTHON'),
    new Option('--node <program>', 'default: node on the PATH, then the one running Skilldesk').env(
      'SKILLDESK_NODE',
    ),
    new Option('--bash <program>', "default: bash on the PATH, then Git's on Windows").env('SKILLDESK_BASH'),
    new Option('--pass-env <names>', 'variables that scripts may see')
      .env('SKILLDESK_PASS_ENV')
      .argParser(names),
  ]);
}

export function scriptSettingsFrom({ python, node, bash, passEnv }: ScriptFlags): ScriptSettings {
  return { python: program(python), node: program(node), bash: program(bash), passEnv };
}

/** A bare name is looked up on the PATH; anything else is a path from the current folder. */
function program(written: string | undefined): string | undefined {
  return written && written !== path.basename(written) ? path.resolve(written) : written;
}
