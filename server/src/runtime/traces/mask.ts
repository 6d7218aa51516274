import { likelySecretsIn } from '../../base/likely-secrets';
import { isJsonObject, type Json, type JsonObject } from '../../formats/node';
import { flatten, propertiesOf } from '../../formats/schema/flatten';

const MASK = '***';
const SECRET_NAME =
  /(passw(or)?d|passphrase|pwd|secret|token|(api|access|private|secret)[_-]?key|authorization|credentials?|cookie|密码|密钥|令牌)$/i;

/** Masks what looks like a key, a token or a password. */
export function maskText(text: string): string {
  return likelySecretsIn(text).reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + MASK + rest.slice(end),
    text,
  );
}

/**
 * Also masks whole the arguments that are named like a secret, or that the contract marks with `writeOnly` or
 * `format: password`. `hidden` are their values, which a script may repeat in an error.
 */
export function maskArguments(input: Json, contract: JsonObject = {}): { masked: Json; hidden: string[] } {
  const hidden: string[] = [];
  const mask = (value: Json, written: Json | undefined, name: string): Json => {
    const schema = flatten(written, contract);
    if (SECRET_NAME.test(name) || schema.writeOnly === true || schema.format === 'password') {
      if (typeof value === 'string' && value) hidden.push(value);
      return MASK;
    }
    if (Array.isArray(value)) return value.map((item) => mask(item, schema.items, name));
    if (!isJsonObject(value)) return typeof value === 'string' ? maskText(value) : value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, mask(item, propertiesOf(schema)[key], key)]),
    );
  };
  return { masked: mask(input, contract, ''), hidden };
}
