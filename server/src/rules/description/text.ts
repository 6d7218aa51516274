import { stringOf } from '../../formats/node';
import { mentionIn } from '../../skill/fields';
import type { Skill } from '../../skill/skill';
import { textAt, type Location } from '../../base/source';
import { cutIn } from '../frontmatter/yaml-cuts-text';
import { valuePlace } from '../places';

/** Where a range of the description is written, however it is folded or quoted. */
export function placeInDescription(skill: Skill, start: number, end = skill.description.length): Location {
  const { source, span } = valuePlace(skill, 'description');
  const { description } = skill;
  const written = textAt(source, span);
  let at = /^[|>].*\n/.exec(written.replaceAll('\r', ' '))?.[0].length ?? 0;
  let from = at;
  for (let index = 0; index < end; index++) {
    if (/\s/.test(description.charAt(index))) continue;
    at = written.indexOf(description.charAt(index), at) + 1;
    // An escape such as `\u4e2d` spells it in some other way.
    if (at === 0) return { source, span };
    if (index <= start) from = at - 1;
  }
  return { source, span: { start: span.start + from, end: span.start + at } };
}

/** Advice helps only if a model picks the skill by this description, and the description was read whole. */
export function isWorthAdvice(skill: Skill): boolean {
  const field = skill.fields.get('description');
  const isUserOnly = mentionIn(skill.fields.get('disable-model-invocation'))?.text === 'true';
  if (!field || !stringOf(field.value) || skill.description === '') return false;
  return skill.enabled && !isUserOnly && !cutIn(field.source, field);
}
