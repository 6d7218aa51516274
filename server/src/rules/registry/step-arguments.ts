import * as l10n from '@vscode/l10n';
import {
  entriesOf,
  isJsonObject,
  nodeAt,
  nodesIn,
  stringOf,
  valueOf,
  type Json,
  type JsonObject,
} from '../../formats/node';
import { derived } from '../../base/derived';
import { convertInput } from '../../formats/schema/convert';
import { validateValue, type ValueProblem } from '../../formats/schema/validate';
import { subschemasOf } from '../../formats/schema/walk';
import type { Mention, WorkflowStep } from '../../skill/skill';
import { placeholdersIn } from '../../skill/workflow';
import { UserError } from '../../base/faults';
import { keysOf, schemaFaults } from '../contract/schema-faults';
import { forecastSkill, skillWithSteps } from '../example';
import { sentences } from '../consequence';
import type { ExampleFiles, Problem, Rule } from '../rule';
import { unknownWord } from '../spelling';
import { closestTo } from '../../formats/closest';

const callee = forecastSkill(
  'parameters:',
  '  - { name: days, type: integer, required: true, description: How far ahead }',
);
const caller = (days: string): ExampleFiles =>
  skillWithSteps('- skill: get-forecast', `  with: { days: ${days} }`);

const stepProblems = derived(problemsOf);

export const stepArguments: Rule = {
  id: 'step-arguments',
  severity: 'error',
  summary: "A workflow step's arguments break the contract of the skill that it calls.",
  explanation: `The step fails when it runs: an argument is missing or of the wrong type, or the contract does not allow it.
A value with a placeholder is known only at run time and is not judged. An argument that the contract neither lists nor
forbids is a warning, and so is one that fits only once the call has converted it or filled in its default.`,
  examples: [{ bad: { ...callee, ...caller('three') }, good: { ...callee, ...caller('3') } }],
  *checkAmongOthers({ skill, registry }) {
    if (skill.workflow?.document.faults.length !== 0) return;
    for (const step of skill.workflow.steps) {
      const contract = step.skill && registry.resolve(step.skill.text, skill)?.parameters;
      if (step.skill && contract) yield* stepProblems(step, step.skill, contract);
    }
  },
};

function problemsOf(step: WorkflowStep, called: Mention, contract: JsonObject): Problem[] {
  if (schemaFaults(contract).length > 0 || step.with?.kind === 'list' || stringOf(step.with)) return [];
  const { source } = called;
  const declared = keysOf(contract.properties);
  const isListed =
    declared.length > 0 &&
    !contract.additionalProperties &&
    !['patternProperties', 'allOf', '$ref'].some((keyword) => keyword in contract);
  const { breaches, mended } = violationsOf(step, contract);
  const isForbidden = (key: string): boolean =>
    breaches.some(({ kind, path }) => kind === 'unknown' && path.join() === key);
  const isInBranch = (key: string): boolean =>
    subschemasOf(contract).some(({ schema, refines }) => refines && keysOf(schema.properties).includes(key));
  const unknown = entriesOf(step.with).filter(
    ({ key }) => isForbidden(key) || (isListed && !declared.includes(key) && !isInBranch(key)),
  );
  // A misspelt argument is also a missing one.
  const explained = unknown.flatMap(({ key }) => [key, closestTo(key, declared)]);
  return [
    ...unknown.map(({ key, keySpan }): Problem => ({
      ...unknownWord({ source, span: keySpan }, key, declared, {
        wrong: l10n.t('{0} has no parameter "{1}".', called.text, key),
        remedy: l10n.t('Use one of: {0}.', declared.join(', ')),
      }),
      severity: breaches.some(({ path }) => [key, closestTo(key, declared)].includes(path.join()))
        ? 'error'
        : 'warning',
    })),
    ...breaches
      .filter(
        ({ path, kind }) => !(explained.includes(path.join()) && (kind === 'missing' || kind === 'unknown')),
      )
      .map(({ path, kind, message }) => ({
        source,
        span: (kind === 'missing' ? undefined : nodeAt(step.with, ...path)?.span) ?? called.span,
        message: sentences(
          l10n.t('This step breaks the contract of {0}, so it fails.', called.text),
          message,
        ),
      })),
    ...mended.map(({ path, message }): Problem => ({
      source,
      span: nodeAt(step.with, ...path)?.span ?? called.span,
      severity: 'warning',
      message: sentences(
        l10n.t(
          'This step fits the contract of {0} only if the call converts or fills in a value.',
          called.text,
        ),
        message,
      ),
    })),
  ];
}

/** `mended` are those that the call puts right. */
function violationsOf(
  step: WorkflowStep,
  contract: JsonObject,
): Record<'breaches' | 'mended', readonly ValueProblem[]> {
  const isLate = ({ kind, path }: ValueProblem): boolean =>
    kind !== 'missing' &&
    kind !== 'unknown' &&
    path.length > 0 &&
    [...nodesIn(nodeAt(step.with, ...path))].some((node) => placeholdersIn(stringOf(node) ?? '').length > 0);
  const values = (step.with && valueOf(step.with)) ?? {};
  try {
    const validate = (input: Json): ValueProblem[] =>
      validateValue(contract, input).filter((problem) => !isLate(problem));
    const written = validate(values);
    const breaches =
      written.length > 0 && isJsonObject(values)
        ? convertInput(contract, values, validate).problems
        : written;
    return {
      breaches,
      mended: written.filter(({ path }) => !breaches.some((breach) => breach.path.join() === path.join())),
    };
  } catch (error) {
    if (error instanceof UserError)
      return { breaches: [{ path: [], kind: 'invalid', message: error.message }], mended: [] };
    throw error;
  }
}
