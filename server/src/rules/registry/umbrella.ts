import { derived, derivedFromText } from '../../base/derived';
import { isInside, parentOf } from '../../base/paths';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';

const HANDS_ON =
  /\b(?:entry[ -]?point|umbrella|router|dispatcher|meta-skill|index of|(?:rout|dispatch|delegat)\w* (?:\S+ ){0,4}to|sub-?skills?)\b|入口|路由|总控|子技能/i;
const MIN_SPECIALISTS = 2;

/** Whether one of the two is a general skill that hands requests on to the other, so that either choice ends well. */
export function isUmbrellaPair(registry: Registry, skill: Skill, rival: Skill): boolean {
  if (skill.description === rival.description || skill.name === rival.name) return false;
  return covers(registry, skill, rival) || covers(registry, rival, skill);
}

/** Whether either names the other as a skill. Its author has then seen both, and points the model on. */
export function areCrossReferenced(a: Skill, b: Skill): boolean {
  return a.name !== b.name && a.description !== b.description && (mentions(a, b.name) || mentions(b, a.name));
}

// Asked again after every edit, when a text may be compressed.
const mentions = derived(
  (own: Skill, name: string): boolean =>
    own.source.text.includes(name) && (name.includes('-') ? namesIn(own) : markedNamesIn(own)).has(name),
);

function covers(registry: Registry, umbrella: Skill, specialist: Skill): boolean {
  const extendsName = (name: string): boolean => name.startsWith(`${umbrella.name}-`);
  const isBelow = !umbrella.isLoose && isInside(umbrella.folder, parentOf(specialist.folder));
  const handsOn = isBelow || umbrella.name.startsWith('using-') || HANDS_ON.test(umbrella.description);
  if (!(handsOn || extendsName(specialist.name)) || !umbrella.source.text.includes(specialist.name))
    return false;
  const named = namesIn(umbrella);
  const isSpecialist = (name: string): boolean => extendsName(name) && registry.named(name).length > 0;
  return named.has(specialist.name) && (handsOn || [...named].filter(isSpecialist).length >= MIN_SPECIALISTS);
}

// A name of one word counts only as code, as a command or after an arrow.
const markedNamesIn = derivedFromText(
  ({ source }: Skill) => new Set(source.text.match(/(?<=`|→ |[ `]\/|\w:)[\w-]+/g)),
);
const namesIn = derivedFromText(({ source }: Skill) => new Set(source.text.match(/[\w-]+/g)));
