import { likelySecretsIn } from '../../base/likely-secrets';
import { isExactNumber, stringifyExact } from '../../formats/exact';
import { isJsonObject, type Json, type JsonObject } from '../../formats/node';
import { flatten, propertiesOf } from '../../formats/schema/flatten';
import { shorten } from '../../base/shorten';
import type { TraceFields } from './line';

const MAX_TEXT_LENGTH = 10_000;
const MASK = '***';
const SECRET_NAME =
  /(passw(or)?d|passphrase|pwd|secret|token|(api|access|private|secret)[_-]?key|authorization|credentials?|cookie|密码|密钥|令牌)$/i;

/** Masks what may be a secret, and cuts long texts. */
export function maskFields(fields: TraceFields, contract?: JsonObject): TraceFields {
  const { query, input_args, worker_error } = fields;
  const { masked, hidden } = maskArguments(input_args, contract);
  const error = worker_error && hidden.sort((a, b) => b.length - a.length).reduce(maskQuoted, worker_error);
  return { ...fields, query: query && tidy(query), input_args: masked, worker_error: error && tidy(error) };
}

/** A message may quote only the start of a value, and mark the cut. */
function maskQuoted(text: string, secret: string): string {
  return text.replaceAll(secret, MASK).replace(/[^…]+…?/g, (part) => {
    if (!part.endsWith('…')) return part;
    for (let length = Math.min(secret.length, part.length - 1); length > 0; length--)
      if (part.endsWith(`${secret.slice(0, length)}…`)) return `${part.slice(0, -length - 1)}${MASK}…`;
    return part;
  });
}

/** Each text and number in the value, as it is and as JSON spells it. */
function spellingsOf(value: Json): string[] {
  if (typeof value === 'string') return value ? [value, JSON.stringify(value).slice(1, -1)] : [];
  if (typeof value === 'number' || isExactNumber(value)) return [stringifyExact(value)];
  return typeof value === 'object' && value ? Object.values(value).flatMap(spellingsOf) : [];
}

function tidy(text: string): string {
  return shorten(maskText(text), MAX_TEXT_LENGTH);
}

/** Masks what looks like a key, a token or a password. */
export function maskText(text: string): string {
  return likelySecretsIn(text).reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + MASK + rest.slice(end),
    text,
  );
}

/**
 * Masks whole the arguments that are named like a secret, or that the contract marks with `writeOnly` or
 * `format: password`. `hidden` are their values, which a script may repeat in an error.
 */
function maskArguments(input: Json, contract: JsonObject = {}): { masked: Json; hidden: string[] } {
  const hidden: string[] = [];
  const mask = (value: Json, written: Json | undefined, name: string): Json => {
    const schema = flatten(written, contract);
    if (SECRET_NAME.test(name) || schema.writeOnly === true || schema.format === 'password') {
      hidden.push(...spellingsOf(value));
      return MASK;
    }
    if (Array.isArray(value)) return value.map((item) => mask(item, schema.items, name));
    if (!isJsonObject(value)) return typeof value === 'string' ? tidy(value) : value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, mask(item, propertiesOf(schema)[key], key)]),
    );
  };
  return { masked: mask(input, contract, ''), hidden };
}
