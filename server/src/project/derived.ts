import { CacheNode, derived, valueAt } from '../base/derived';
import type { Skill } from '../skill/skill';
import type { Registry } from './registry';

/**
 * What a value can depend on in a registry. `layout` changes when files, links or configuration come, go
 * or change on disk, but not while a skill is typed in. `skills` changes with either. `texts` changes with `layout`,
 * and when the registry lets go of the files that were read.
 */
export type RegistryInput = 'layout' | 'skills' | 'texts';

/** Each change makes a new one, and so drops all that was derived from the old. */
export interface Revision {
  readonly registry: Registry;
}

export interface FileRevision extends Revision {
  readonly path: string;
}

type OfRegistry<Inputs extends unknown[], Value> = (registry: Registry, ...inputs: Inputs) => Value;

/** Like `derived`, and computed again once that input of the registry has changed. */
export function derivedFrom<Inputs extends unknown[], Value>(
  input: RegistryInput,
  compute: OfRegistry<Inputs, Value>,
): OfRegistry<Inputs, Value> {
  const root = new CacheNode();
  return (...all) => valueAt(root.child(all[0].revisions[input]), all, 1, compute);
}

/** For a value that follows from one file alone. It is computed again only when that file has changed. */
export function derivedFromFile<Value>(
  compute: OfRegistry<[path: string], Value>,
): OfRegistry<[path: string], Value> {
  const cached = derived(({ registry, path }: FileRevision) => compute(registry, path));
  return (registry, path) => {
    const revision = registry.fileRevisions.get(path) ?? { registry, path };
    registry.fileRevisions.set(path, revision);
    return cached(revision);
  };
}

/** A structure over all skills that is too costly to rebuild on each keystroke. */
export interface SkillIndex {
  add(skill: Skill): void;
  remove(skill: Skill): void;
}

/** Builds an index on first use, and afterwards tells it only which skills came and went. */
export function skillIndex<Inputs extends unknown[], Index extends SkillIndex>(
  create: OfRegistry<Inputs, Index>,
  { rebuildOn }: { rebuildOn?: 'layout' } = {},
): OfRegistry<Inputs, Index> {
  const start: OfRegistry<Inputs, { index: Index; skills: readonly Skill[] }> = (registry, ...inputs) => ({
    index: create(registry, ...inputs),
    skills: [],
  });
  const stateOf = rebuildOn ? derivedFrom(rebuildOn, start) : derived(start);
  return (registry, ...inputs) => {
    const state = stateOf(registry, ...inputs);
    const [before, after] = [state.skills, registry.skills];
    if (before !== after) {
      const removed = new Set(before.filter((skill, position) => skill !== after[position]));
      const added = new Set(after.filter((skill, position) => skill !== before[position]));
      state.skills = after;
      for (const skill of removed) if (!added.has(skill)) state.index.remove(skill);
      for (const skill of added) if (!removed.has(skill)) state.index.add(skill);
    }
    return state.index;
  };
}

/** For work that outlasts a change. The result tells whether the input has changed since it was last called. */
export function changeDetector(registry: Registry, input: RegistryInput): () => boolean {
  let seen = registry.revisions[input];
  return () => {
    const before = seen;
    seen = registry.revisions[input];
    return seen !== before;
  };
}
