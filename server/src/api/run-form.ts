import * as l10n from '@vscode/l10n';
import { messageOf, UserError } from '../base/faults';
import { parametersOf, typesOf } from '../editing/parameters';
import { parseExact, stringifyExact } from '../formats/exact';
import type { Json, JsonObject } from '../formats/node';
import { alternativesOf, listIn } from '../formats/schema/flatten';
import { exactSchemaOf } from '../skill/contract';
import { contractOf, type Skill } from '../skill/skill';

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
  return parametersOf(root).map(({ name, schema: property, need }) => {
    const parts = [property, ...alternativesOf(property, root)];
    const values = parts.flatMap((part) => listIn(part.enum));
    const declared = parts.flatMap(typesOf);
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
      isRequired: need === 'required',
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
