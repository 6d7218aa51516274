import * as l10n from '@vscode/l10n';
import { parentOf } from '../../base/paths';
import type { ValueSpec } from '../../formats/keys';
import { nodeAt, stringOf } from '../../formats/node';
import { propertiesOf } from '../../formats/schema/flatten';
import { RULE_LEVELS } from '../../project/config';
import { RULES } from '../../rules/all';
import { argumentsShape } from './arguments';
import { pathShape, skillNamed, skillSuggestions } from './names';
import { choiceOf, shapeOf, type Member, type Shape, type ShapeContext, type Suggestion } from './shape';
import { manifestAt } from '../../skill/plugins/formats';
import { contractOf } from '../../skill/skill';

const NO_FILE = /^$/;

/** Hover and completion for any file whose keys are described, with the project's names filled in. */
export function describedShape(context: ShapeContext, spec: ValueSpec): Shape {
  const { skill, source } = context;
  const folder = parentOf(source.path);
  return shapeOf(spec, {
    skill: () => ({ suggestions: () => skillSuggestions(context) }),
    'own-name': () => choiceOf(skill ? [skill.name] : []),
    'expected-skill': () => ({ suggestions: () => expectations(context) }),
    folder: () => pathShape(context, { folder, boundary: folder }, NO_FILE),
    file: () => (skill ? pathShape(context, skill) : {}),
    'plugin-path': () => {
      const base = manifestAt(source.path)?.folder ?? folder;
      return pathShape(context, { folder: base, boundary: base });
    },
    parameter: () => choiceOf([true, ...Object.keys(propertiesOf(skill?.parameters ?? {}))]),
    arguments: (testCase) => {
      const expected = skillNamed(context, stringOf(nodeAt(testCase, 'expect')));
      return argumentsShape(contractOf(expected ?? skill, 'parameters'));
    },
    output: () => argumentsShape(contractOf(skill, 'output')),
    'map-by-skill': () => ({ members: () => skillSuggestions(context).map(skillKey) }),
    'map-by-rule': () => ({ members: ruleKeys }),
  });
}

function expectations(context: ShapeContext): Suggestion[] {
  return [
    { value: 'none', kind: 'value', detail: l10n.t('No skill should take the request.') },
    { value: 'other', kind: 'value', detail: l10n.t('Any other skill, or none, may take the request.') },
    ...skillSuggestions({ ...context, skill: undefined }),
  ];
}

function skillKey({ value }: Suggestion): Member {
  return { name: String(value), meaning: () => l10n.t('Settings for this skill alone.'), types: ['map'] };
}

function ruleKeys(): Member[] {
  return RULES.map(({ id, summary, severity }) => ({
    name: id,
    meaning: () => summary,
    types: ['text'],
    values: RULE_LEVELS,
    default: severity,
  }));
}
