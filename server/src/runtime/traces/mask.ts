import { likelySecretsIn } from '../../base/likely-secrets';
import { isExactNumber, stringifyExact } from '../../formats/exact';
import { isJsonObject, type Json, type JsonObject } from '../../formats/node';
import { flatten, propertiesOf } from '../../formats/schema/flatten';
import { shorten } from '../../base/shorten';
import type { TraceFields } from './line';

const MAX_TEXT_LENGTH = 10_000;
const MASK = '***';
/** The label may be in bold or in quotes, which JSON within JSON escapes. */
const GIVEN = String.raw`(?:\\?["']|\*\*)?(?:[ \t]{0,9}(?:=>|[:=：])(?:\*\* )?[ \t]{0,9}| is:? | ?[是为][:：]? ?)`;
const QUOTE = String.raw`(?:\\?["'\x60“])?`;
/** Not a placeholder or a variable. */
const START = String.raw`(?![<{$*])`;
/** Printable ASCII, without quotes, commas and semicolons. */
const CHARACTER = '[!#-&(-+\\--:<-_a-~]';
const KEY_CHARACTER = String.raw`[\w+/.~=%:|-]`;
const PASSWORD = '(?:passw(?:or)?d|passphrase|_pass|pwd(?==[^/])|密码|口令)';
const KEY = '(?:secret|token|cookie|authorization|(?:api|access|private|secret)[ _-]?key|密钥|令牌)';
/** A browser's header view puts the value on the next line, and `-b` is curl's. */
const COOKIE = String.raw`(?:cookies?${GIVEN}(?:\r?\n)?|--cookie |\s-b )`;
const PAIR = String.raw`(?=(?:[\w-]{1,99}; ?)?[\w.%[\]-]{1,99}=)`;

/** All up to the closing quote. `opening` gives what comes before the value, from the opening quote. */
function inQuotes(opening: (quote: string) => string, start: string): string[] {
  return ['""', "''", '“”'].map(([open = '', close = '']) => {
    const run = String.raw`[^\n${close}]*`;
    return String.raw`(${opening(open)})${start}${run}(?:(?<=\\)${close}${run}){0,999}`;
  });
}

/**
 * Values that the words before them give away; each pattern captures those words. This goes further than
 * `likelySecretsIn`, whose findings are warnings: a word masked in error costs less than a password shown.
 * A value ends in `*`, as `+` and `{4,}` count their rounds on a stack that megabytes can overflow.
 */
const LABELLED = [
  String.raw`(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----)[^]*?(?=-----END |$)`,
  ...inQuotes(
    (quote) => String.raw`(?:${PASSWORD}${GIVEN}|--password )\\?${quote}`,
    // In `input("Password: ")` the quote closes a prompt.
    String.raw`${START}(?=[^\s"'”),\\])`,
  ),
  String.raw`((?:${PASSWORD}${GIVEN}|--password )\x60?)${START}(?=${CHARACTER}{0,99}\d)${CHARACTER}{4}${CHARACTER}*`,
  String.raw`(${PASSWORD}=)${START}${CHARACTER}{4}${CHARACTER}*`,
  ...inQuotes((quote) => String.raw`${quote}(?:Set-)?Cookie: {0,9}|${COOKIE}\\?${quote}`, PAIR),
  String.raw`(${COOKIE}\x60?)${PAIR}[^\n，。]*`,
  String.raw`((?:${KEY}${GIVEN}|--${KEY} |Bearer {1,9})${QUOTE})${START}(?=[\w+/.~%:|-]{0,99}\d)${KEY_CHARACTER}{16}${KEY_CHARACTER}*`,
  String.raw`(Authorization${GIVEN}${QUOTE}(?:Basic|Token) )[\w+/=]{8}[\w+/=]*`,
  String.raw`(curl\b(?:[^\n]|(?<=\\\r?)\n){0,500}?\s(?:-u|--user) ["']?[\w.@-]{1,99}:)${START}${CHARACTER}${CHARACTER}*`,
  String.raw`(://[\w.%+-]{0,99}:)${START}[^\s/]{1,200}(?=@)`,
  String.raw`(://)(?=[\w-]{0,99}\d)[\w-]{20,200}(?=@)`,
  String.raw`(<(?:${PASSWORD}|${KEY})>)${START}[^<\n]{1,10000}(?=</)`,
  String.raw`(\bmysql\w{0,9} [^\n]{0,200}?(?<= )-p${QUOTE})${START}(?!\d{1,5}\b)${CHARACTER}${CHARACTER}*`,
  String.raw`(\b)eyJ[\w-]{10,500}\.eyJ[\w.-]*`,
].map((pattern) => new RegExp(pattern, 'gi'));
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
  const masked = LABELLED.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), text);
  return likelySecretsIn(masked).reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + MASK + rest.slice(end),
    masked,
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
