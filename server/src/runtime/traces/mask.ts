import { likelySecretsIn } from '../../base/likely-secrets';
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
  const error = hidden.reduce((rest, value) => rest && rest.replaceAll(value, MASK), worker_error);
  return { ...fields, query: query && tidy(query), input_args: masked, worker_error: error && tidy(error) };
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
      if (typeof value === 'string' && value) hidden.push(value);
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
