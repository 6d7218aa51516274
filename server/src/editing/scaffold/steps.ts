import * as l10n from '@vscode/l10n';
import type { JsonObject } from '../../formats/node';
import type { Skill } from '../../skill/skill';
import { parametersOf, type Parameter } from '../parameters';

type CalledSkill = Pick<Skill, 'name' | 'parameters'>;

/** A workflow that hands each step what it requires from the input, and the contract of that input. */
export function chain(called: readonly CalledSkill[]): { steps: JsonObject[]; parameters: JsonObject } {
  const inputs = new Map<string, JsonObject>();
  const steps = called.map((skill): JsonObject => {
    const id = skill.name === 'input' ? 'input_step' : skill.name.replace(/[^\p{L}\p{N}_-]/gu, '_');
    const given = neededBy(skill).map(({ name, schema }): [string, string] => {
      const clashes =
        inputs.has(name) && JSON.stringify(inputs.get(name)?.type) !== JSON.stringify(schema.type);
      const input = clashes ? `${id}_${name}` : name;
      if (!inputs.has(input)) inputs.set(input, standalone(schema, skill.name));
      return [name, `\${input.${input}}`];
    });
    return { id, skill: skill.name, ...(given.length > 0 && { with: Object.fromEntries(given) }) };
  });
  return {
    steps,
    parameters: { type: 'object', properties: Object.fromEntries(inputs), required: [...inputs.keys()] },
  };
}

/** The required parameters, and the first one where the contract offers a choice. */
function neededBy({ parameters }: CalledSkill): Parameter[] {
  const all = parameters ? parametersOf(parameters) : [];
  const alternative = all.find(({ need }) => need === 'alternative');
  return all.filter((parameter) => parameter.need === 'required' || parameter === alternative);
}

/** A copy without `$ref`s, which would dangle in the new contract. */
function standalone(schema: JsonObject, skillName: string): JsonObject {
  const kept = Object.entries(schema).filter((entry) => !JSON.stringify(entry).includes('"$ref"'));
  return {
    ...Object.fromEntries(kept),
    description: schema.description ?? l10n.t('Passed on to {0}.', skillName),
  };
}
