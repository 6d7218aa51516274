import { isJsonObject, mapScalars, type DataNode, type Json, type JsonObject } from './node';

const TAG = '$exactNumber';

/** A number that a double would change, as JSON spells it. It is plain data, so it survives any copy. */
export type ExactNumber = Record<typeof TAG, string>;

const DECIMAL = /^([-+]?)0*(\d*)\.?(\d*)(?:e([-+]?\d+))?$/i;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;
const TAGGED = /\{\s*"\$exactNumber":\s*"(-?\d[\d.e+-]*)"\s*\}/gi;

export function isExactNumber(value: unknown): value is ExactNumber {
  return isJsonObject(value) && typeof value[TAG] === 'string' && DECIMAL.test(value[TAG]);
}

/** As `isJsonObject`, for values that may hold exact numbers. */
export function isMap(value: unknown): value is JsonObject {
  return isJsonObject(value) && !isExactNumber(value);
}

/** The JSON spelling of a YAML or JSON number, or undefined if a double holds it. */
export function exactSpellingOf(written: string): string | undefined {
  const decimal = /^0[xo][\da-f]+$/i.test(written) ? BigInt(written).toString() : written;
  const [, sign, whole, fraction, exponent] = DECIMAL.exec(decimal) ?? [];
  if (sign === undefined) return undefined;
  const spelt = `${sign.replace('+', '')}${whole || '0'}${fraction && `.${fraction}`}${exponent ? `e${exponent}` : ''}`;
  const double = Number(spelt);
  // Even where a double holds a large integer, it may be printed with an exponent, which a script reads as a float.
  const isHeld = Math.abs(double) <= Number.MAX_SAFE_INTEGER && compareNumbers(spelt, String(double)) === 0;
  return isHeld ? undefined : spelt;
}

/** As `valueOf`, with no number rounded. */
export function exactValueOf(node: DataNode): Json {
  return mapScalars(node, ({ value, exact }) => (exact === undefined ? value : { [TAG]: exact }));
}

/** As `JSON.parse`, with no number rounded. */
export function parseExact(text: string): Json {
  const rounded = JSON.parse(text) as Json;
  const tagged = text.replace(STRING_OR_NUMBER, (token) => {
    const exact = token.startsWith('"') ? undefined : exactSpellingOf(token);
    return exact === undefined ? token : JSON.stringify({ [TAG]: exact });
  });
  return tagged === text ? rounded : (JSON.parse(tagged) as Json);
}

/** As `JSON.stringify`, with each exact number written as a number. Empty for undefined. */
export function stringifyExact(value: unknown, indent?: number): string {
  return value === undefined ? '' : JSON.stringify(value, undefined, indent).replace(TAGGED, '$1');
}

/** A copy with each exact number replaced, by default with the nearest double. */
export function withDoubles(value: Json, toDouble: (spelt: string) => number = Number): Json {
  if (isExactNumber(value)) return toDouble(value[TAG]);
  if (Array.isArray(value)) return value.map((item) => withDoubles(item, toDouble));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withDoubles(part, toDouble)]));
}

export function exactNumbersIn(value: Json): string[] {
  if (isExactNumber(value)) return [value[TAG]];
  return typeof value === 'object' && value ? Object.values(value).flatMap(exactNumbersIn) : [];
}

/** Negative, zero or positive. Both are spelt as in JSON. */
export function compareNumbers(first: string, second: string): number {
  const [a, b] = [partsOf(first), partsOf(second)];
  const byDigits = a.digits === b.digits ? 0 : a.digits < b.digits ? -1 : 1;
  return a.sign - b.sign || a.sign * (Number(a.magnitude - b.magnitude) || byDigits);
}

/** The number is `sign` × 0.`digits` × 10 ^ `magnitude`. */
function partsOf(spelt: string): { sign: number; digits: string; magnitude: bigint } {
  const [, sign, whole = '', fraction = '', exponent = '0'] = DECIMAL.exec(spelt) ?? [];
  const padded = (whole + fraction).replace(/^0+/, '');
  const digits = padded.replace(/(?<!0)0+$/, '');
  const magnitude = BigInt(exponent) + BigInt(padded.length - fraction.length);
  return { sign: digits ? (sign === '-' ? -1 : 1) : 0, digits, magnitude };
}
