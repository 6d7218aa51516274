import type { ScriptSettings } from '../runtime/environment';

// Shorter values are flags and numbers, and masking them would garble the output.
const MIN_SECRET_LENGTH = 8;

/** The values that must not appear in a result, also as they are spelt inside JSON. */
export function secretsOf(settings: ScriptSettings | undefined): string[] {
  return ['SKILLDESK_API_KEY', 'SKILLDESK_EMBEDDING_API_KEY', ...(settings?.passEnv ?? [])]
    .map((name) => process.env[name]?.trim() ?? '')
    .filter((value) => value.length >= MIN_SECRET_LENGTH)
    .flatMap((value) => [JSON.stringify(value).slice(1, -1), value]);
}

/** A copy of plain data with every secret masked. */
export function redacted<Data>(data: Data, secrets: readonly string[]): Data {
  const mask = (value: unknown): unknown => {
    if (typeof value === 'string')
      return secrets.reduce((text, secret) => text.replaceAll(secret, '***'), value);
    if (Array.isArray(value)) return value.map(mask);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, mask(part)]));
  };
  return secrets.length > 0 ? (mask(data) as Data) : data;
}
