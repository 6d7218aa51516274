import type { Registry } from '../../project/registry';
import { derivedFrom } from '../../project/derived';
import type { Mention, Skill } from '../../skill/skill';

/** An edge of the graph: a declared dependency or a workflow step. */
export interface Dependency {
  readonly from: Skill;
  readonly to: Skill;
  readonly mention: Mention;
}

/** How many levels of skills lie below one, and the first step on the longest way down. */
interface Depth {
  readonly levels: number;
  readonly edge?: Dependency;
}

/** Which skills depend on which. */
export interface DependencyGraph {
  /** Each cycle once, under the skill that its first edge starts from. */
  readonly cycles: ReadonlyMap<Skill, readonly (readonly Dependency[])[]>;
  readonly depths: ReadonlyMap<Skill, Depth>;
  readonly needed: ReadonlySet<Skill>;
}

export const dependencyGraph = derivedFrom('skills', buildGraph);

/** A depth-first search with a stack of its own, as a chain may be longer than the call stack. */
function buildGraph(registry: Registry): DependencyGraph {
  const cycles = new Map<Skill, Dependency[][]>();
  const depths = new Map<Skill, Depth>();
  const needed = new Set<Skill>();
  const stack: { skill: Skill; edges: Dependency[]; taken: number }[] = [];
  const positions = new Map<Skill, number>();
  const enter = (skill: Skill): void => {
    positions.set(skill, stack.length);
    stack.push({ skill, edges: dependenciesOf(registry, skill), taken: 0 });
  };
  for (const start of registry.skills) {
    if (start.needs.length > 0 && !depths.has(start)) enter(start);
    for (let top; (top = stack.at(-1));) {
      const edge = top.edges[top.taken++];
      if (!edge) {
        depths.set(top.skill, deepest(top.edges, depths));
        positions.delete(top.skill);
        stack.pop();
        continue;
      }
      const position = positions.get(edge.to);
      if (position === undefined) {
        needed.add(edge.to);
        if (!depths.has(edge.to)) enter(edge.to);
        continue;
      }
      const cycle = stack.slice(position).flatMap(({ edges, taken }) => edges[taken - 1] ?? []);
      cycles.set(edge.to, [...(cycles.get(edge.to) ?? []), cycle]);
    }
  }
  return { cycles, depths, needed };
}

/** A skill that is both a dependency and a step counts once. */
function dependenciesOf(registry: Registry, from: Skill): Dependency[] {
  const edges = new Map<Skill, Dependency>();
  for (const mention of from.needs) {
    const to = registry.resolve(mention.text, from);
    if (to && !edges.has(to)) edges.set(to, { from, to, mention });
  }
  return [...edges.values()];
}

function deepest(edges: readonly Dependency[], depths: DependencyGraph['depths']): Depth {
  let best: Depth = { levels: 0 };
  for (const edge of edges) {
    // An edge that closes a cycle has no depth yet.
    const levels = (depths.get(edge.to)?.levels ?? -1) + 1;
    if (levels > best.levels) best = { levels, edge };
  }
  return best;
}
