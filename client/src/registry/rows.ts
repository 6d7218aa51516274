import type { SkillSummary } from '../../../server/src/lsp/protocol';

export interface BranchRow {
  readonly kind: 'branch';
  readonly id: string;
  readonly label: string;
  readonly children: SkillRow[];
}

export interface SkillRow {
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

/** Skills under one branch for each label; a lone branch is left out, and skills without a label stand last. */
export function arrange(
  skills: readonly SkillSummary[],
  labelOf: (skill: SkillSummary) => string | undefined,
): Row[] {
  const branches = new Map<string, BranchRow>();
  const loose: SkillRow[] = [];
  const collator = new Intl.Collator(undefined, { numeric: true });
  for (const skill of skills.toSorted((a, b) => collator.compare(a.name, b.name))) {
    const label = labelOf(skill);
    if (label && !branches.has(label))
      branches.set(label, { kind: 'branch', id: `branch:${label}`, label, children: [] });
    (branches.get(label ?? '')?.children ?? loose).push({ kind: 'skill', id: skill.uri, skill });
  }
  const sorted = [...branches.values()].sort((a, b) => collator.compare(a.label, b.label));
  return sorted.length === 1 && loose.length === 0
    ? sorted.flatMap((branch) => branch.children)
    : [...sorted, ...loose];
}
