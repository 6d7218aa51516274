import type { SkillSummary } from '../../../server/src/lsp/protocol';

interface BranchRow {
  readonly kind: 'branch';
  readonly id: string;
  readonly label: string;
  readonly children: Row[];
  /** All that lie beneath it. */
  readonly skills: readonly SkillSummary[];
}

interface SkillRow {
  readonly kind: 'skill';
  readonly id: string;
  readonly skill: SkillSummary;
}

export interface FileRow {
  readonly kind: 'file' | 'folder';
  readonly id: string;
  readonly uri: string;
}

export type Row = BranchRow | SkillRow | FileRow;

interface Placed {
  readonly skill: SkillSummary;
  readonly path: readonly string[];
}

/** Skills in nested branches by their paths. What all paths share is left out, and a chain of lone branches is one row. */
export function arrange(
  skills: readonly SkillSummary[],
  pathOf: (skill: SkillSummary) => readonly string[],
): Row[] {
  const { compare } = new Intl.Collator(undefined, { numeric: true });

  function rowsOf(placed: readonly Placed[], depth: number): Row[] {
    const names = new Set(placed.flatMap(({ path }) => path[depth] ?? []));
    const branches = [...names].sort(compare).map((name): BranchRow => {
      const inside = placed.filter(({ path }) => path[depth] === name);
      const shared = sharedPathOf(inside);
      return {
        kind: 'branch',
        id: `branch:${JSON.stringify(shared)}`,
        label: shared.slice(depth).join('/'),
        children: rowsOf(inside, shared.length),
        skills: inside.map(({ skill }) => skill),
      };
    });
    const here = placed.filter(({ path }) => path.length === depth);
    return [...branches, ...here.map(({ skill }): SkillRow => ({ kind: 'skill', id: skill.uri, skill }))];
  }

  const all = skills
    .toSorted((a, b) => compare(a.name, b.name))
    .map((skill) => ({ skill, path: pathOf(skill) }));
  return rowsOf(all, sharedPathOf(all).length);
}

function sharedPathOf(placed: readonly Placed[]): readonly string[] {
  const first = placed[0]?.path ?? [];
  const firstDifference = first.findIndex((name, depth) => placed.some(({ path }) => path[depth] !== name));
  return firstDifference < 0 ? first : first.slice(0, firstDifference);
}
