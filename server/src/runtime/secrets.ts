import type { Skill } from '../skill/skill';
import { configurationOf } from './configuration';
import type { ScriptSettings } from './environment';

// Shorter values are flags and numbers, and masking them would garble the output.
const MIN_SECRET_LENGTH = 8;

/** The values that must not appear in a result, also as they are spelt inside JSON. `keys` picks among the configuration. */
export function secretsOf(
  settings: ScriptSettings = {},
  skills: readonly Skill[] = [],
  keys = /./,
): string[] {
  const variables = ['SKILLDESK_API_KEY', 'SKILLDESK_EMBEDDING_API_KEY', ...(settings.passEnv ?? [])];
  const configured = skills.flatMap((skill) =>
    configurationOf(skill, settings).map(({ key, value }) => (keys.test(key) ? value : undefined)),
  );
  return [...variables.map((name) => process.env[name]), ...configured]
    .map((value) => value?.trim() ?? '')
    .filter((value) => value.length >= MIN_SECRET_LENGTH)
    .flatMap((value) => [JSON.stringify(value).slice(1, -1), value]);
}

/** A copy of plain data with every secret masked. */
export function redacted<Data>(data: Data, secrets: readonly string[]): Data {
  const mask = (text: string): string =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
  return secrets.length > 0 ? mapStrings(data, mask) : data;
}

/** A copy of plain data with every string replaced. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, change)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, item]: [string, unknown]) => [
    key,
    mapStrings(item, change),
  ]);
  return Object.fromEntries(entries) as Value;
}
