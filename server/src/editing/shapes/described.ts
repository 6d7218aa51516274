import * as l10n from '@vscode/l10n';
import { parentOf } from '../../base/paths';
import type { ValueSpec } from '../../formats/keys';
import { nodeAt, stringOf } from '../../formats/node';
import { propertiesOf } from '../../formats/schema/flatten';
import { RULE_LEVELS } from '../../project/config';
import { RULES } from '../../rules/all';
import { contractOf } from '../parameters';
import { argumentsShape } from './arguments';
import { pathShape, skillNamed, skillOffers } from './names';
import { choiceOf, shapeOf, type Member, type Shape, type ShapeContext, type Suggestion } from './shape';

const NO_FILE = /^$/;

/** Hover and completion for any file whose keys are described, with the project's names filled in. */
export function describedShape(setting: ShapeContext, spec: ValueSpec): Shape {
  const { skill, source } = setting;
  const folder = parentOf(source.path);
  return shapeOf(spec, {
    skill: () => ({ offers: () => skillOffers(setting) }),
    'own-name': () => choiceOf(skill ? [skill.name] : []),
    'expected-skill': () => ({ offers: () => expectations(setting) }),
    folder: () => pathShape(setting, { folder, boundary: folder }, NO_FILE),
    file: () => (skill ? pathShape(setting, skill) : {}),
    parameter: () => choiceOf([true, ...Object.keys(propertiesOf(skill?.parameters ?? {}))]),
    arguments: (testCase) => {
      const expected = skillNamed(setting, stringOf(nodeAt(testCase, 'expect')));
      return argumentsShape(contractOf(expected ?? skill, 'parameters'));
    },
    output: () => argumentsShape(contractOf(skill, 'output')),
    'map-by-skill': () => ({ members: () => skillOffers(setting).map(skillKey) }),
    'map-by-rule': () => ({ members: ruleKeys }),
  });
}

function expectations(setting: ShapeContext): Suggestion[] {
  return [
    { value: 'none', kind: 'value', detail: l10n.t('No skill should take the request.') },
    { value: 'other', kind: 'value', detail: l10n.t('Any outcome will do but this skill.') },
    ...skillOffers({ ...setting, skill: undefined }),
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
