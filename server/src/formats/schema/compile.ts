import * as l10n from '@vscode/l10n';
import type { Ajv, ErrorObject, Options } from 'ajv';
import vm from 'node:vm';
import { messageOf, UserError } from '../../base/faults';
import { derived } from '../../base/derived';
import type { JsonObject } from '../node';

type Draft = 'draft-07' | '2019-09' | '2020-12';
type AjvClass = new (options: Options) => Ajv;

const CPU_LIMIT_MS = 500;
const FIRST_TIMEOUT_MS = 50;
const ROOT_KEY = 'contract';
const NEWER_KEYWORD = /"(prefixItems|dependent(Required|Schemas)|unevaluated(Items|Properties))":/;

/* eslint-disable @typescript-eslint/no-require-imports -- loaded on first use, and callers cannot wait */
const AJV_BY_DRAFT: Record<Draft, () => AjvClass> = {
  'draft-07': () => (require('ajv') as typeof import('ajv')).Ajv,
  '2019-09': () => (require('ajv/dist/2019') as typeof import('ajv/dist/2019')).Ajv2019,
  '2020-12': () => (require('ajv/dist/2020') as typeof import('ajv/dist/2020')).Ajv2020,
};
/* eslint-enable @typescript-eslint/no-require-imports */

const OPTIONS: Options = {
  strict: false,
  allErrors: true,
  verbose: true,
  logger: false,
  validateFormats: false,
  ownProperties: true,
  multipleOfPrecision: 9,
  code: { optimize: false, regExp: Object.assign(patternFrom, { code: 'patternFrom' }) },
};

const metaValidators = new Map<Draft, Ajv>();
let sandbox: vm.Context | undefined;

/** Validating took too long, nearly always because a pattern backtracks. */
class SchemaTimeout extends UserError {}

/** Throws for a bad pattern. Escapes such as `\_` are fine in other languages but not in Unicode mode. */
export function patternFrom(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u');
  } catch {
    return new RegExp(pattern);
  }
}

/** How the schema breaks its draft's meta-schema. */
export function metaErrors(schema: JsonObject): readonly ErrorObject[] {
  const draft = draftOf(schema);
  const ajv = metaValidators.get(draft) ?? new (AJV_BY_DRAFT[draft]())(OPTIONS);
  metaValidators.set(draft, ajv);
  return ajv.validateSchema(withoutDirectives(schema)) ? [] : (ajv.errors ?? []);
}

/** How a value breaks the schema, or the part of it at a JSON Pointer. Throws when that cannot be told. */
export function valueErrors(schema: JsonObject, value: unknown, pointer = ''): readonly ErrorObject[] {
  try {
    const validate = ajvHolding(schema).getSchema(`${ROOT_KEY}#${pointer}`);
    if (!validate) return [];
    // The watchdog is a thread, which costs more than most validations.
    const isValid = mayBeSlow(schema) ? withinCpuLimit(() => validate(value)) : validate(value);
    return isValid ? [] : (validate.errors ?? []);
  } catch (error) {
    if (error instanceof SchemaTimeout) throw error;
    throw new UserError(
      l10n.t('The contract is not a usable JSON Schema ({0}). Correct the contract first.', messageOf(error)),
    );
  }
}

/** Without these keywords, the time grows only with the sizes of the schema and the value. */
const mayBeSlow = derived((schema: JsonObject) =>
  /"(pattern(Properties)?|uniqueItems|\$(dynamicR|recursiveR|r)ef)":/.test(JSON.stringify(schema)),
);

// An instance for each schema, so that equal `$id`s never clash and compiled code goes with its skill.
const ajvHolding = derived((schema: JsonObject): Ajv => {
  const ajv = new (AJV_BY_DRAFT[draftOf(schema)]())({ ...OPTIONS, meta: false, validateSchema: false });
  return ajv.removeKeyword('id').addSchema(withRootAnchor(withoutDirectives(schema)), ROOT_KEY);
});

function draftOf(schema: JsonObject): Draft {
  if (typeof schema.$schema !== 'string')
    return NEWER_KEYWORD.test(JSON.stringify(schema)) ? '2020-12' : 'draft-07';
  const declared = schema.$schema;
  return (['2019-09', '2020-12'] as const).find((draft) => declared.includes(draft)) ?? 'draft-07';
}

/** `$schema` has chosen the class already, however it is spelt; `$async` would make every value pass. */
function withoutDirectives(schema: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(schema).filter(([key]) => key !== '$schema' && key !== '$async'));
}

/** ajv overlooks an anchor on the root, so it moves to a definition that points there. */
function withRootAnchor(schema: JsonObject): JsonObject {
  const { $id, ...rest } = schema;
  const isAnchor = typeof $id === 'string' && /^#./.test($id);
  const $anchor = isAnchor ? $id.slice(1) : schema.$anchor;
  if (typeof $anchor !== 'string') return schema;
  const $defs = { ...(schema.$defs as JsonObject), [`#${$anchor}`]: { $anchor, $ref: '#' } };
  return { ...(isAnchor ? rest : schema), $defs };
}

/**
 * Only the clock can stop a running pattern, and on a busy machine it runs out while nothing is done. So a stopped
 * attempt counts only if it used up the processor time; otherwise it is repeated for as long as that should take.
 */
function withinCpuLimit(run: () => unknown, timeout = FIRST_TIMEOUT_MS): unknown {
  sandbox ??= vm.createContext();
  sandbox.run = run;
  const start = process.cpuUsage();
  try {
    return vm.runInContext('run()', sandbox, { timeout });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
  }
  const { user, system } = process.cpuUsage(start);
  const share = (user + system) / 1000 / CPU_LIMIT_MS;
  // Other threads' time is counted too, so one short attempt proves nothing.
  if (share < 1 || timeout < CPU_LIMIT_MS)
    return withinCpuLimit(run, Math.ceil(Math.max(CPU_LIMIT_MS, timeout * Math.min(12, 1.2 / share))));
  throw new SchemaTimeout(
    l10n.t(
      'Checking a value against the contract took over {0} ms and was stopped. Simplify its patterns: nested repetition such as (a+)+ is the usual cause.',
      CPU_LIMIT_MS,
    ),
  );
}
