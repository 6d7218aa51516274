import * as l10n from '@vscode/l10n';
import { namesOf, typeOf } from '../../formats/keys';
import { entriesOf, itemsOf, nodeAt, nodesIn, stringOf, type DataNode } from '../../formats/node';
import type { Skill, Workflow, WorkflowStep } from '../../skill/skill';
import { placeholdersIn, STEP_KEYS } from '../../skill/workflow';
import { firstLineIn, type SourceFile } from '../../base/source';
import { keysOf } from '../contract/schema-faults';
import { forecastSkill, skillWithSteps } from '../example';
import { replaceFix } from '../fixes';
import { firstLineOf, narrowTo } from '../places';
import type { Problem, Rule } from '../rule';
import { unknownWord } from '../spelling';
import { closestTo } from '../../formats/closest';

const INPUT = 'input';
const ARGUMENT_WORDS = ['args', 'arguments', 'params', 'parameters', 'input', 'inputs'];
const steps = (id: string): string[] => [
  '- id: today',
  '  skill: get-forecast',
  '- skill: get-forecast',
  `  with: { after: "\${${id}.data.date}" }`,
];

export const workflowStep: Rule = {
  id: 'workflow-step',
  severity: 'error',
  summary: 'A workflow step is malformed, or uses a step or an input that does not exist.',
  explanation: `Each step names a \`skill\`, and may have a unique \`id\` and a map of arguments under \`with\`. A placeholder
starts with \`input\`, for the composite skill's own parameters, or with the id of an earlier step.`,
  examples: [
    {
      bad: { ...forecastSkill(), ...skillWithSteps(...steps('todya')) },
      good: { ...forecastSkill(), ...skillWithSteps(...steps('today')) },
    },
  ],
  *check({ skill }) {
    const { workflow } = skill;
    if (workflow?.document.faults.length !== 0) return;
    const items = itemsOf(nodeAt(workflow.document.root, 'steps'));
    if (items.length === 0)
      yield {
        ...firstLineOf(workflow.document.source),
        message: l10n.t('This workflow has no "steps", so it cannot run. Put its steps under "steps:".'),
      };
    const earlier = new Set([INPUT]);
    for (const [position, step] of workflow.steps.entries()) {
      yield* shapeProblems(workflow.document.source, step, items[position]);
      yield* placeholderProblems(skill, workflow, step, earlier);
      if (!step.id) continue;
      const { text } = step.id;
      if (earlier.has(text))
        yield {
          ...step.id,
          message: l10n.t(
            'The id "{0}" is taken, so placeholders cannot tell which is meant. Choose another.',
            text,
          ),
        };
      earlier.add(text);
    }
  },
};

function* shapeProblems(source: SourceFile, step: WorkflowStep, item?: DataNode): Generator<Problem> {
  let isSkillMisspelt = false;
  for (const { key, keySpan } of entriesOf(item)) {
    const meant = ARGUMENT_WORDS.includes(key) ? 'with' : closestTo(key, namesOf(STEP_KEYS));
    if (!meant || nodeAt(item, meant)) continue;
    isSkillMisspelt ||= meant === 'skill';
    const place = { source, span: keySpan };
    yield {
      ...place,
      message: l10n.t('A step has no key "{0}", so it is ignored. Did you mean "{1}"?', key, meant),
      fixes: () => [replaceFix(narrowTo(place, key), meant)],
    };
  }
  if (!step.skill && !isSkillMisspelt) {
    yield {
      source,
      span: firstLineIn(source, step.span),
      message: l10n.t('This step names no skill, so the workflow cannot run. Add "skill".'),
    };
  }
  if (step.with && ![undefined, 'map'].includes(typeOf(step.with)))
    yield {
      source,
      span: step.with.span,
      message: l10n.t(
        '"with" must be a map of arguments, so this step cannot run. Write each as "name: value".',
      ),
    };
}

function* placeholderProblems(
  skill: Skill,
  workflow: Workflow,
  step: WorkflowStep,
  earlier: ReadonlySet<string>,
): Generator<Problem> {
  const { source } = workflow.document;
  const inputs = keysOf(skill.parameters?.properties);
  for (const node of nodesIn(step.with)) {
    const text = stringOf(node) ?? '';
    for (const { start, end, path } of placeholdersIn(text)) {
      const [head = '', field] = path;
      const place = narrowTo({ source, span: node.span }, text.slice(start, end));
      if (!earlier.has(head) && workflow.steps.some(({ id }) => id?.text === head)) {
        yield {
          ...place,
          message: l10n.t(
            'The step "{0}" has not run yet at this point, so it has no result. Move it above this step.',
            head,
          ),
        };
      } else if (!earlier.has(head)) {
        yield unknownWord(place, head, earlier, {
          wrong: l10n.t('No step has the id "{0}", so this has no value.', head),
          remedy: l10n.t('Use one of: {0}.', [...earlier].join(', ')),
        });
      } else if (head === INPUT && field && inputs.length > 0 && !inputs.includes(field)) {
        yield unknownWord(place, field, inputs, {
          wrong: l10n.t('This skill has no parameter "{0}", so this has no value.', field),
          remedy: l10n.t('Use one of: {0}.', inputs.join(', ')),
        });
      }
    }
  }
}
