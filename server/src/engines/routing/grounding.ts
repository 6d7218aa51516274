import * as l10n from '@vscode/l10n';
import { oneLine } from '../../base/one-line';
import { isJsonObject, type Json, type JsonObject } from '../../formats/node';
import { spellPath, type Path } from '../../formats/schema/pointer';
import type { ArgumentProblem } from './types';

const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)?/g;
const NUMBER_WORDS = [
  /\bzero\b|零/,
  /\b(one|an?)\b|一/,
  /\btwo\b|[二两]/,
  /\bthree\b|三/,
  /\bfour\b|四/,
  /\bfive\b|五/,
  /\bsix\b|六/,
  /\bseven\b|七/,
  /\beight\b|八/,
  /\bnine\b|九/,
  /\bten\b|十/,
];

/** The values that the model may have made up: neither said in the conversation nor offered by the contract. */
export function ungroundedIn(
  values: JsonObject,
  contract: JsonObject,
  conversation: string,
): ArgumentProblem[] {
  const said = fold(conversation);
  const numbers = new Set(said.match(NUMBER)?.map((number) => Number(number.replaceAll(',', ''))));
  const offered = new Set(offeredBy(contract));
  const isGrounded = (value: string | number): boolean =>
    offered.has(value) ||
    (typeof value === 'string'
      ? said.includes(fold(value))
      : numbers.has(Math.abs(value)) || NUMBER_WORDS[value]?.test(said) === true);
  return [...leavesOf(values, [])]
    .filter(({ value }) => !isGrounded(value))
    .map(({ path }) => ({
      path: spellPath(path),
      kind: 'ungrounded',
      message: l10n.t(
        'The value of "{0}" is nowhere in the conversation, so the model may have made it up.',
        spellPath(path),
      ),
    }));
}

function fold(text: string): string {
  return oneLine(text.normalize('NFKC').toLowerCase());
}

/** A yes or no is inferred rather than quoted, so it is left out. */
function* leavesOf(value: Json, path: Path): Generator<{ path: Path; value: string | number }> {
  if (typeof value === 'string' || typeof value === 'number') yield { path, value };
  else if (value && typeof value === 'object')
    for (const [key, item] of Object.entries(value)) yield* leavesOf(item, [...path, key]);
}

function offeredBy(schema: Json): Json[] {
  if (Array.isArray(schema)) return schema.flatMap(offeredBy);
  if (!isJsonObject(schema)) return [];
  const own = [schema.enum, schema.const, schema.default].flatMap((value) => value ?? []);
  return [...own, ...Object.values(schema).flatMap(offeredBy)];
}
