import * as l10n from '@vscode/l10n';
import { compareNumbers, isExactNumber, isMap, stringifyExact } from '../formats/exact';
import type { Json } from '../formats/node';
import { spellPath } from '../formats/schema/pointer';
import { shorten } from '../base/shorten';
import type { Outcome } from './result';

const MAX_QUOTED_LENGTH = 200;

/** Undefined when `actual` holds all of `expected`. Maps may have more keys; lists match item by item. */
export function compareSubset(expected: Json, actual: Json): Pick<Outcome, 'message' | 'diff'> | undefined {
  const message = firstMismatch(expected, actual, []);
  if (!message) return undefined;
  const pretty = (value: Json): string => stringifyExact(value, 2);
  return { message, diff: { expected: pretty(expected), actual: pretty(comparedPart(expected, actual)) } };
}

function firstMismatch(expected: Json, actual: Json | undefined, path: string[]): string | undefined {
  const isSameShape = Array.isArray(expected)
    ? Array.isArray(actual) && actual.length === expected.length
    : isMap(expected) && isMap(actual);
  if (isSameShape) {
    const actualParts = new Map(Object.entries(actual as object) as [string, Json][]);
    return (Object.entries(expected as object) as [string, Json][])
      .map(([key, part]) => firstMismatch(part, actualParts.get(key), [...path, key]))
      .find(Boolean);
  }
  if (isSameScalar(expected, actual)) return undefined;
  if (path.length === 0) return l10n.t('Expected {0}, but got {1}.', quote(expected), quote(actual));
  return actual === undefined
    ? l10n.t('Expected "{0}" to be {1}, but it is missing.', spellPath(path), quote(expected))
    : l10n.t('Expected "{0}" to be {1}, but it is {2}.', spellPath(path), quote(expected), quote(actual));
}

function isSameScalar(expected: Json, actual: Json | undefined): boolean {
  return isExactNumber(expected) && isExactNumber(actual)
    ? compareNumbers(stringifyExact(expected), stringifyExact(actual)) === 0
    : expected === actual;
}

/** Leaves out the keys that were not asked about, so that a diff shows only what matters. */
function comparedPart(expected: Json | undefined, actual: Json): Json {
  if (Array.isArray(expected) && Array.isArray(actual))
    return actual.map((item, position) => comparedPart(expected[position], item));
  if (!isMap(expected) || !isMap(actual)) return actual;
  const shared = Object.keys(expected).filter((key) => Object.hasOwn(actual, key));
  if (shared.length < Object.keys(expected).length) return actual;
  return Object.fromEntries(shared.map((key) => [key, comparedPart(expected[key], actual[key] ?? null)]));
}

function quote(value: Json | undefined): string {
  return shorten(stringifyExact(value), MAX_QUOTED_LENGTH);
}
