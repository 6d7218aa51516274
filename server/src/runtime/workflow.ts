import * as l10n from '@vscode/l10n';
import type { Registry } from '../project/registry';
import { exactValueOf, isMap, stringifyExact } from '../formats/exact';
import { isJsonObject, type Json, type JsonObject } from '../formats/node';
import type { Skill, WorkflowStep } from '../skill/skill';
import { placeholdersIn, type Placeholder } from '../skill/workflow';
import { UserError } from '../base/faults';
import type { ScriptResult } from './envelope';
import { SkillFault } from './faults';

/** The skill that `from` means by a name. */
export type Resolve = (name: string, from: Skill) => Skill | undefined;
/** `inputOf` may throw, which is then that step's failure. */
type CallStep = (callee: Skill, inputOf: () => JsonObject, label: string) => Promise<ScriptResult>;
/** The workflow's `input`, and the result of each step so far by its id. */
type Scope = Map<string, Json>;

/** Ends with the last step's result, or with the first that is no success. */
export async function runWorkflow(
  { registry, resolve }: { readonly registry: Registry; readonly resolve: Resolve },
  skill: Skill,
  input: JsonObject,
  callers: readonly Skill[],
  call: CallStep,
): Promise<ScriptResult> {
  checkNesting(registry, skill, callers);
  const scope: Scope = new Map([['input', input]]);
  const steps = skill.workflow?.document.faults.length === 0 ? skill.workflow.steps : [];
  const plan = steps.map((step) => ({ step, callee: calleeOf(resolve, skill, step) }));
  let result: ScriptResult | undefined;
  for (const [position, { step, callee }] of plan.entries()) {
    const isCalledTwice = plan.some(
      (other) => other.step !== step && !other.step.id && other.callee === callee,
    );
    const id = step.id?.text ?? (isCalledTwice ? `#${position + 1}` : undefined);
    const label = id ? `${id} (${callee.name})` : callee.name;
    result = await call(callee, () => inputOf(step, callee, scope), label);
    if (!result.isSuccess) break;
    const { printed, data } = result;
    if (step.id) scope.set(step.id.text, { data, ...(isMap(printed) && printed) });
  }
  if (result) return result;
  throw new UserError(
    l10n.t('The workflow of "{0}" cannot be read, so it was not run. Fix it first.', skill.name),
  );
}

function inputOf(step: WorkflowStep, callee: Skill, scope: Scope): JsonObject {
  const values = (step.with && substitute(exactValueOf(step.with), scope)) ?? {};
  if (isMap(values)) return values;
  throw new SkillFault(l10n.t('"with" of the step that calls "{0}" is not a map of arguments.', callee.name));
}

function checkNesting(registry: Registry, skill: Skill, callers: readonly Skill[]): void {
  const path = [...callers, skill].map(({ name }) => name).join(' → ');
  if (callers.includes(skill)) throw new SkillFault(l10n.t('The workflow calls itself: {0}.', path));
  const limit = registry.configOf(callers[0] ?? skill).limits.workflowDepth;
  if (callers.length >= limit)
    throw new SkillFault(l10n.t('Workflows are nested more than {0} deep: {1}.', limit, path));
}

function calleeOf(resolve: Resolve, skill: Skill, step: WorkflowStep): Skill {
  const callee = step.skill && resolve(step.skill.text, skill);
  if (callee) return callee;
  throw new UserError(
    l10n.t(
      'The workflow of "{0}" calls "{1}", which is not a skill here, so it was not run. Add that skill, or correct the name.',
      skill.name,
      step.skill?.text ?? '',
    ),
  );
}

/** A placeholder on its own keeps its value's type. Undefined leaves out an optional input that was not given. */
function substitute(template: Json, scope: Scope): Json | undefined {
  if (Array.isArray(template))
    return template.map((item) => substitute(item, scope)).filter((item) => item !== undefined);
  if (isJsonObject(template)) {
    const entries = Object.entries(template).map(([key, value]) => [key, substitute(value, scope)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonObject;
  }
  if (typeof template !== 'string') return template;
  const placeholders = placeholdersIn(template);
  if (placeholders[0]?.start === 0 && placeholders[0].end === template.length)
    return lookUp(placeholders[0], scope);
  return placeholders.reduceRight((text, placeholder) => {
    const value = lookUp(placeholder, scope) ?? '';
    const spelt = typeof value === 'string' ? value : stringifyExact(value);
    return text.slice(0, placeholder.start) + spelt + text.slice(placeholder.end);
  }, template);
}

function lookUp({ path }: Placeholder, scope: Scope): Json | undefined {
  const [origin = '', ...keys] = path;
  const value = keys.reduce(
    (parent, key) =>
      typeof parent === 'object' && parent && Object.hasOwn(parent, key)
        ? (parent as JsonObject)[key]
        : undefined,
    scope.get(origin),
  );
  if (value !== undefined || origin === 'input') return value;
  throw new SkillFault(
    l10n.t('The workflow uses "{0}", but no earlier step gave such a value.', path.join('.')),
  );
}
