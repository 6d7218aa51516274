import type { DroppedSkill, ListedSkill, ShownCatalog } from '../../../server/src/lsp/protocol';

export type Item = ListedSkill | DroppedSkill;

export interface Group {
  /** Empty for skills that need no explanation. */
  readonly reason: string;
  readonly items: readonly Item[];
}

export interface Section {
  readonly delivery: ListedSkill['delivery'];
  readonly count: number;
  readonly groups: readonly Group[];
}

const WORST_FIRST = ['left-out', 'name-only', 'cut', 'whole'] as const;

/** Skills that share a reason form a group. The smallest come first, so that a long one buries none. */
export function sectionsOf({ skills, dropped }: Pick<ShownCatalog, 'skills' | 'dropped'>): Section[] {
  return WORST_FIRST.map((delivery) => {
    const items = [
      ...(delivery === 'left-out' ? dropped : []),
      ...skills.filter((skill) => skill.delivery === delivery),
    ];
    const groups = [...new Set(items.map(reasonOf))]
      .map((reason) => ({ reason, items: items.filter((item) => reasonOf(item) === reason) }))
      .sort((a, b) => Number(!a.reason) - Number(!b.reason) || a.items.length - b.items.length);
    return { delivery, count: items.length, groups };
  });
}

function reasonOf(item: Item): string {
  return 'reason' in item ? item.reason : item.notes.join(' ');
}
