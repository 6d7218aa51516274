import { isMap, parseExact } from '../exact';
import { isJsonObject, type Json, type JsonObject } from '../node';
import { alternativesOf, flatten, listIn, propertiesOf, takesType } from './flatten';
import { spellPath, type Path } from './pointer';
import type { ValueProblem } from './validate';

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i;

interface Conversion {
  readonly root: JsonObject;
  readonly fillsDefaultAt: (path: Path) => boolean;
}

export interface Converted {
  readonly input: JsonObject;
  /** What is still wrong with it. */
  readonly problems: readonly ValueProblem[];
}

/** Arguments as a skill gets them: `"3"` and `"true"` converted where no text is allowed, and defaults filled in. */
export function convertInput(
  root: JsonObject,
  given: JsonObject,
  validate: (input: JsonObject) => ValueProblem[],
): Converted {
  const prepare = (fillsDefaultAt: Conversion['fillsDefaultAt']): Converted => {
    const input = convert(given, root, [], { root, fillsDefaultAt }) as JsonObject;
    return { input, problems: validate(input) };
  };
  const filled = prepare(() => true);
  if (filled.problems.length === 0) return filled;
  // A default never gets a call refused: it may be a null for a string, or clash with another argument.
  const faulty = new Set(filled.problems.map(({ path }) => spellPath(path)));
  const partly = prepare((path) => !faulty.has(spellPath(path)));
  if (partly.problems.length === 0) return partly;
  const bare = prepare(() => false);
  return bare.problems.length === 0 ? bare : partly;
}

function convert(value: Json, written: Json | undefined, path: Path, conversion: Conversion): Json {
  const { root, fillsDefaultAt } = conversion;
  const own = flatten(written, root);
  const branches = alternativesOf(own, root);
  if (typeof value === 'string') {
    const takes = (type: string): boolean =>
      allows(own, type) && (branches.length === 0 || branches.some((branch) => allows(branch, type)));
    if (takes('string')) return value;
    const isMeant = NUMBER.test(value) ? takes('integer') : /^(true|false)$/.test(value) && takes('boolean');
    return isMeant ? parseExact(value) : value;
  }
  if (!Array.isArray(value) && !isMap(value)) return value;

  const fitting = branches.filter((branch) => couldBe(branch, value));
  const schema = fitting.length === 1 ? flatten({ allOf: [own, ...fitting] }, root) : own;
  if (Array.isArray(value)) {
    const tuple = listIn(schema.prefixItems ?? schema.items);
    return value.map((item, at) =>
      convert(item, tuple[at] ?? schema.items, [...path, String(at)], conversion),
    );
  }
  const properties = propertiesOf(schema);
  const others = schema.patternProperties ? undefined : schema.additionalProperties;
  const entries = Object.entries(value).map(([key, part]) => [
    key,
    convert(part, Object.hasOwn(properties, key) ? properties[key] : others, [...path, key], conversion),
  ]);
  const defaults = Object.entries(properties).flatMap(([key, property]) => {
    const isWanted = !Object.hasOwn(value, key) && fillsDefaultAt([...path, key]);
    const fallback = isWanted ? flatten(property, root).default : undefined;
    return fallback === undefined ? [] : [[key, fallback]];
  });
  return Object.fromEntries([...entries, ...defaults]) as JsonObject;
}

function allows(schema: JsonObject, type: string): boolean {
  if (schema.type !== undefined) return takesType(schema.type, type);
  const values = schema.const === undefined ? schema.enum : [schema.const];
  return !Array.isArray(values) || values.some((value) => takesType(typeof value, type));
}

/** Tells the branches of a union apart by their type, their required keys and their constants. */
function couldBe(branch: JsonObject, value: Json[] | JsonObject): boolean {
  if (Array.isArray(value)) return allows(branch, 'array');
  return (
    allows(branch, 'object') &&
    listIn(branch.required).every((key) => typeof key !== 'string' || Object.hasOwn(value, key)) &&
    Object.entries(propertiesOf(branch)).every(
      ([key, part]) =>
        !isJsonObject(part) || typeof part.const !== 'string' || (value[key] ?? part.const) === part.const,
    )
  );
}
