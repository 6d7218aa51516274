import { withoutOwnKeys } from '../engines/models/keys';
import type { Skill } from '../skill/skill';
import type { ScriptSettings } from './environment';

/** A `config:` entry of `dependencies`. */
interface ConfigEntry {
  readonly key: string;
  /** The environment variable that the script finds it in. */
  readonly variable: string;
  readonly value: string | undefined;
}

/** Values come from the user's `config`, or from variables that the user passes on: a skill can only ask. */
export function configurationOf(
  { dependencies }: Skill,
  { config = {}, passEnv = [] }: ScriptSettings,
): ConfigEntry[] {
  return dependencies.flatMap(({ text }) => {
    const key = /^config\s*[:：]\s*(\S+)/.exec(text)?.[1];
    if (!key) return [];
    const variable = key.replace(/\W/g, '_').toUpperCase();
    const value = [key, variable]
      .map((name) =>
        Object.hasOwn(config, name) ? config[name] : passEnv.includes(name) ? process.env[name] : '',
      )
      .find(Boolean);
    return [{ key, variable, value: withoutOwnKeys({ [variable]: value })[variable] }];
  });
}
