import * as l10n from '@vscode/l10n';
import type { ErrorObject } from 'ajv';
import { isJsonObject, type JsonObject } from '../node';
import { valueErrors } from './compile';
import { pathFromPointer, pointerFromPath, spellPath, type Path } from './pointer';
import { shorten } from '../../base/shorten';

/** One way in which a value breaks a contract. */
export interface ValueProblem {
  /** For a missing or unknown property, it ends with that property's name. */
  readonly path: Path;
  readonly kind: 'missing' | 'unknown' | 'type' | 'invalid';
  /** A whole sentence that names the path. */
  readonly message: string;
}

const MAX_QUOTED_LENGTH = 60;

/**
 * Empty when the value fits the schema, or its part at `within`. Nothing is coerced or fetched.
 * Throws a `UserError` when the schema is unusable or too slow.
 */
export function validateValue(schema: JsonObject, value: unknown, within: Path = []): ValueProblem[] {
  const errors = valueErrors(schema, value, pointerFromPath(within));
  const problems = errors.filter((error) => !isRedundant(error, errors)).map(describeError);
  const wrongTypes = new Set(
    problems.filter(({ kind }) => kind === 'type').map(({ path }) => spellPath(path)),
  );
  return problems.filter(({ kind, path }) => kind === 'type' || !wrongTypes.has(spellPath(path)));
}

/** ajv also reports each alternative of a failed choice, and the `if` of a failed `then`. */
function isRedundant(error: ErrorObject, errors: readonly ErrorObject[]): boolean {
  return (
    error.keyword === 'if' ||
    errors.some(
      ({ keyword, schemaPath }) =>
        ['oneOf', 'anyOf', 'contains'].includes(keyword) && error.schemaPath.startsWith(`${schemaPath}/`),
    )
  );
}

export function describeError(error: ErrorObject): ValueProblem {
  const params = error.params as Record<string, string | undefined>;
  const extra = params.additionalProperty ?? params.unevaluatedProperty;
  const property = params.missingProperty ?? extra;
  const path = [...pathFromPointer(error.instancePath), ...(property === undefined ? [] : [property])];
  const subject = path.length > 0 ? `"${spellPath(path)}"` : l10n.t('The value');
  if (extra !== undefined)
    return { path, kind: 'unknown', message: l10n.t('{0} is not in the contract.', subject) };
  if (property !== undefined)
    return { path, kind: 'missing', message: l10n.t('{0} is required but missing.', subject) };
  const alternatives = requiredAlternatives(error);
  if (!alternatives)
    return { path, kind: error.keyword === 'type' ? 'type' : 'invalid', message: sentence(error, subject) };
  return params.passingSchemas
    ? { path, kind: 'invalid', message: l10n.t('Only one of these may be given: {0}.', alternatives) }
    : { path, kind: 'missing', message: l10n.t('One of these is required: {0}.', alternatives) };
}

/** The names in `oneOf: [{required: [a]}, {required: [b]}]`. */
function requiredAlternatives({ keyword, schema }: ErrorObject): string | undefined {
  if ((keyword !== 'oneOf' && keyword !== 'anyOf') || !Array.isArray(schema)) return undefined;
  const names = schema.map((branch) =>
    isJsonObject(branch) && Array.isArray(branch.required) && !branch.properties
      ? branch.required.map(quote).join(' + ')
      : undefined,
  );
  return names.includes(undefined) ? undefined : names.join(', ');
}

function sentence({ keyword, schema, data, message = '' }: ErrorObject, subject: string): string {
  const [wanted, actual] = [String(schema), quote(data)];
  switch (keyword) {
    case 'type':
      return l10n.t('{0} must be of type {1}, but is {2}.', subject, wanted.replaceAll(',', ' | '), actual);
    case 'enum': {
      const choices = [schema].flat().map(quote).join(', ');

      return l10n.t('{0} must be one of {1}, but is {2}.', subject, choices, actual);
    }
    case 'const':
      return l10n.t('{0} must be {1}, but is {2}.', subject, quote(schema), actual);
    case 'pattern':
      return l10n.t('{0} must match the pattern {1}, but is {2}.', subject, wanted, actual);
    case 'minimum':
      return l10n.t('{0} must be at least {1}, but is {2}.', subject, wanted, actual);
    case 'maximum':
      return l10n.t('{0} must be at most {1}, but is {2}.', subject, wanted, actual);
    case 'minLength':
    case 'minItems':
      return l10n.t('{0} must have a length of at least {1}, but is {2}.', subject, wanted, actual);
    case 'maxLength':
    case 'maxItems':
      return l10n.t('{0} must have a length of at most {1}, but is {2}.', subject, wanted, actual);
    case 'oneOf':
      return l10n.t('{0} must fit exactly one of its alternatives, but is {1}.', subject, actual);
    case 'anyOf':
      return l10n.t('{0} must fit one of its alternatives, but is {1}.', subject, actual);
    default:
      return l10n.t('{0} breaks the "{1}" constraint: {2}.', subject, keyword, message);
  }
}

function quote(value: unknown): string {
  return shorten(JSON.stringify(value) ?? 'undefined', MAX_QUOTED_LENGTH);
}
