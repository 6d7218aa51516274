import type { Registry } from '../../project/registry';
import { derivedFrom } from '../../project/derived';
import type { Mention, Skill } from '../../skill/skill';

/** One skill's need for another. */
export interface Need {
  readonly from: Skill;
  readonly to: Skill;
  readonly mention: Mention;
}

/** What follows from skills needing one another. */
export interface NeedGraph {
  /** Each cycle once, under the skill that its first need starts from. */
  readonly cycles: ReadonlyMap<Skill, readonly (readonly Need[])[]>;
  /** How many levels of skills lie below each, and the first step on the longest way down. */
  readonly depths: ReadonlyMap<Skill, { readonly levels: number; readonly need?: Need }>;
  readonly needed: ReadonlySet<Skill>;
}

export const needGraph = derivedFrom('skills', buildGraph);

/** A depth-first search with a stack of its own, as a chain may be longer than the call stack. */
function buildGraph(registry: Registry): NeedGraph {
  const cycles = new Map<Skill, Need[][]>();
  const depths = new Map<Skill, { levels: number; need?: Need }>();
  const needed = new Set<Skill>();
  const way: { skill: Skill; needs: Need[]; taken: number }[] = [];
  const positions = new Map<Skill, number>();
  const enter = (skill: Skill): void => {
    positions.set(skill, way.length);
    way.push({ skill, needs: needsOf(registry, skill), taken: 0 });
  };
  for (const start of registry.skills) {
    if (start.needs.length > 0 && !depths.has(start)) enter(start);
    for (let top; (top = way.at(-1));) {
      const need = top.needs[top.taken++];
      if (!need) {
        depths.set(top.skill, deepest(top.needs, depths));
        positions.delete(top.skill);
        way.pop();
        continue;
      }
      const position = positions.get(need.to);
      if (position === undefined) {
        needed.add(need.to);
        if (!depths.has(need.to)) enter(need.to);
        continue;
      }
      const cycle = way.slice(position).flatMap(({ needs, taken }) => needs[taken - 1] ?? []);
      cycles.set(need.to, [...(cycles.get(need.to) ?? []), cycle]);
    }
  }
  return { cycles, depths, needed };
}

/** A skill that is both a dependency and a step counts once. */
function needsOf(registry: Registry, from: Skill): Need[] {
  const needs = new Map<Skill, Need>();
  for (const mention of from.needs) {
    const to = registry.resolve(mention.text, from);
    if (to && !needs.has(to)) needs.set(to, { from, to, mention });
  }
  return [...needs.values()];
}

function deepest(needs: readonly Need[], depths: NeedGraph['depths']): { levels: number; need?: Need } {
  let best: { levels: number; need?: Need } = { levels: 0 };
  for (const need of needs) {
    // A need that closes a cycle has no depth yet.
    const levels = (depths.get(need.to)?.levels ?? -1) + 1;
    if (levels > best.levels) best = { levels, need };
  }
  return best;
}
