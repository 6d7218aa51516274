import * as l10n from '@vscode/l10n';
import { exactSchemaOf } from '../skill/contract';
import { compareNumbers, exactNumbersIn, withDoubles } from '../formats/exact';
import type { Json, JsonObject } from '../formats/node';
import { convertInput, type Converted } from '../formats/schema/convert';
import { validateValue, type ValueProblem } from '../formats/schema/validate';
import { contractOf, type Contract, type Skill } from '../skill/skill';
import { derived } from '../base/derived';
import { UserError } from '../base/faults';

/** Empty when the value fits the skill's contract, or when there is none. */
export function problemsAgainst(skill: Skill, role: Contract['role'], value: Json): ValueProblem[] {
  const contract = contractOf(skill, role);
  // Prose in place of a schema is not checked, but a schema that could not be loaded must not pass everything.
  if (!contract?.schema && (contract?.pointer || contract?.place === 'body')) {
    throw new UserError(
      l10n.t(
        'A contract of "{0}" cannot be read, so nothing can be checked against it. Fix it first.',
        skill.name,
      ),
    );
  }
  if (!contract?.schema) return [];
  return exactNumbersIn(value).length > 0
    ? validateExact(exactSchemaOf(contract) ?? {}, value)
    : validateValue(contract.schema, value);
}

const exactParametersOf = derived((skill: Skill) => exactSchemaOf(contractOf(skill, 'parameters')) ?? {});

export function prepareInput(skill: Skill, given: JsonObject): Converted {
  return convertInput(exactParametersOf(skill), given, (input) =>
    problemsAgainst(skill, 'parameters', input),
  );
}

export function describeProblems(problems: readonly ValueProblem[]): string {
  return problems.map(({ message }) => message).join(' ');
}

/** The validator knows only doubles, so large numbers get stand-ins that are as distinct, and in the same order. */
function validateExact(schema: JsonObject, value: Json): ValueProblem[] {
  const standIns = new Map<string, number>();
  const spellings = new Map<string, string>();
  let [previous, double] = ['', -Infinity];
  for (const spelt of exactNumbersIn([schema, value]).sort(compareNumbers)) {
    const isLarge = Math.abs(Number(spelt)) > Number.MAX_SAFE_INTEGER;
    if (!previous || !isLarge) double = Number(spelt);
    else if (compareNumbers(previous, spelt) !== 0)
      double = Math.max(Number(spelt), double + Math.abs(double) * Number.EPSILON);
    standIns.set((previous = spelt), double);
    if (isLarge) spellings.set(String(double), spelt);
  }
  const toDouble = (spelt: string): number => standIns.get(spelt) ?? Number(spelt);
  return validateValue(withDoubles(schema, toDouble) as JsonObject, withDoubles(value, toDouble)).map(
    (problem) => ({
      ...problem,
      message: problem.message.replace(/-?\d+(\.\d+)?(e\+\d+)?/g, (shown) => spellings.get(shown) ?? shown),
    }),
  );
}
