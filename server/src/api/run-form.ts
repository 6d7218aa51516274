import * as l10n from '@vscode/l10n';
import { isDeepStrictEqual } from 'node:util';
import type { FileChange } from '../base/change';
import { messageOf, UserError } from '../base/faults';
import { nameOf } from '../base/paths';
import { isMap, parseExact, stringifyExact } from '../formats/exact';
import type { Json, JsonObject } from '../formats/node';
import { alternativesOf, flatten, listIn, propertiesOf, requiredOf } from '../formats/schema/flatten';
import { casesOf } from '../project/tests/find';
import { exactSchemaOf } from '../skill/contract';
import { contractOf, type Skill } from '../skill/skill';
import { appendCases } from '../skill/tests/append';
import type { Project } from './project';
import type { CallResult } from './run';

/** One parameter, to be typed in or chosen. */
export interface FormField {
  readonly name: string;
  readonly description: string;
  /** As the contract has it, such as `integer`. */
  readonly type: string;
  /** `text` is passed as typed; the others are read as JSON. */
  readonly kind: 'text' | 'scalar' | 'structure';
  readonly isRequired: boolean;
  /** These and the default are spelt as they would be typed. */
  readonly choices: readonly string[];
  readonly default?: string;
}

/** Empty when the skill has no contract that lists parameters. */
export function formOf(skill: Skill): FormField[] {
  const root = exactSchemaOf(contractOf(skill, 'parameters')) ?? {};
  const schema = flatten(root, root);
  const written = [schema, ...alternativesOf(schema, root)].flatMap((part) =>
    Object.entries(propertiesOf(part)),
  );
  return Array.from(new Set(written.map(([name]) => name)), (name) => {
    const property = flatten(written.find(([key]) => key === name)?.[1], root);
    const parts = [property, ...alternativesOf(property, root)];
    const values = parts.flatMap((part) => listIn(part.enum));
    const declared = parts.flatMap(({ type = [] }) => type).filter((type) => typeof type === 'string');
    const types = [...new Set(declared.length > 0 ? declared : values.map((value) => typeof value))];
    const filled = types.filter((type) => type !== 'null');
    const isText = filled.length === 1 && filled[0] === 'string';
    const spell = (value: Json): string =>
      isText && typeof value === 'string' ? value : stringifyExact(value);
    const choices = values.length === 0 && filled.join() === 'boolean' ? [true, false] : values;
    return {
      name,
      description: typeof property.description === 'string' ? property.description : '',
      type: types.join(' | '),
      kind: isText
        ? 'text'
        : filled.some((type) => type === 'object' || type === 'array')
          ? 'structure'
          : 'scalar',
      isRequired: requiredOf(schema).includes(name),
      choices: choices.filter((value) => value !== null).map(spell),
      default: property.default === undefined ? undefined : spell(property.default),
    };
  });
}

/** An empty field is left out. A scalar that is no JSON stays text, for the contract to judge. */
export function inputFromForm(skill: Skill, typed: Readonly<Record<string, string>>): JsonObject {
  const entries = formOf(skill).flatMap(({ name, kind }): [string, Json][] => {
    const text = (Object.hasOwn(typed, name) && typed[name]) || '';
    if (kind === 'text') return text ? [[name, text]] : [];
    try {
      return text.trim() ? [[name, parseExact(text)]] : [];
    } catch (error) {
      if (kind === 'scalar') return [[name, text]];
      throw new UserError(
        l10n.t('"{0}" is not JSON ({1}), so nothing ran. Correct it.', name, messageOf(error)),
      );
    }
  });
  return Object.fromEntries(entries);
}

/** The `run` case that expects this result again. Undefined where no case should, as after a crash or a fallback. */
export function caseOfCall(input: Json, result: CallResult): JsonObject | undefined {
  if (!isMap(input) || result.fallback) return undefined;
  const isRefused = !result.success && result.error.code === 'invalid_input' && !result.input;
  if (isRefused) return { input, refused: true };
  if (result.printed === undefined) return undefined;
  // `meta` differs from call to call, and a masked secret would never match.
  const stable = Object.entries(isMap(result.printed) ? result.printed : {}).filter(
    ([key, value]) => key !== 'meta' && !stringifyExact(value).includes('***'),
  );
  return { input, ...(stable.length > 0 && { output: Object.fromEntries(stable) }) };
}

export function addRunTest({ registry }: Project, skill: Skill, added: JsonObject): FileChange {
  const same = casesOf(registry, skill).find(
    (each) => each.kind === 'run' && isDeepStrictEqual(each.input, added.input),
  );
  if (!same) return appendCases(registry.workspace, skill, 'run', [added]);
  throw new UserError(
    l10n.t(
      'This input is already a test of {0}, on line {1} of {2}. Change it there.',
      skill.name,
      same.line,
      nameOf(same.file),
    ),
  );
}
