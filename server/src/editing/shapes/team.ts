import { teamSchemaOf } from '../../project/team-schema';
import { argumentsShape } from './arguments';
import type { Member, Shape, ShapeContext } from './shape';

/** Frontmatter, with the keys and values of the team's schema laid over those that hosts know. */
export function withTeamKeys({ registry, skill }: ShapeContext, known: Shape): Shape {
  const team = skill && teamSchemaOf(registry, registry.configOf(skill));
  return team?.schema ? overlay(argumentsShape(team), known) : known;
}

function overlay(own: Shape, known: Shape): Shape {
  return {
    definition: known.definition,
    members: (own.members ?? known.members) && (() => merged(own.members?.() ?? [], known.members?.() ?? [])),
    suggestions(typed) {
      const allowed = own.suggestions?.(typed) ?? [];
      return allowed.length > 0 ? allowed : (known.suggestions?.(typed) ?? []);
    },
    child(step, node) {
      const [inner, other] = [own.child?.(step, node), known.child?.(step, node)];
      return inner && other ? overlay(inner, other) : (inner ?? other);
    },
  };
}

/** A key that hosts know keeps its meaning, and gains the team's demands. */
function merged(own: readonly Member[], known: readonly Member[]): Member[] {
  const narrowed = own.map((member) => {
    const usual = known.find(({ name }) => name === member.name);
    if (!usual) return member;
    const { values = usual.values, isRequired, declaredAt } = member;
    return { ...usual, values, isRequired: isRequired || usual.isRequired, declaredAt };
  });
  return [...narrowed, ...known.filter(({ name }) => !own.some((member) => member.name === name))];
}
