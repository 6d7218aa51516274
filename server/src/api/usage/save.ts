import * as l10n from '@vscode/l10n';
import type { FileChange } from '../../base/change';
import { UserError } from '../../base/faults';
import { groupBy } from '../../base/group-by';
import { maskText } from '../../runtime/traces/mask';
import { addTest, contradictionsOf, skillToHoldTest } from '../add-tests';
import type { Project } from '../project';

export interface TickedRequest {
  readonly query: string;
  /** The name of the skill that should take it, or null for none. */
  readonly expected: string | null;
}

/** Writes nothing itself, and refuses all if one cannot be added. */
export function testsFromUse(
  project: Project,
  ticked: readonly TickedRequest[],
): { changes: FileChange[]; warnings: string[] } {
  // An edit may have put a secret back.
  const requests = ticked.map(({ query, expected }) => ({ query: maskText(query.trim()), expected }));
  if (requests.some(({ query }) => !query))
    throw new UserError(l10n.t('A ticked request is empty, so nothing was saved. Fill it in or untick it.'));
  if (new Set(requests.map(({ query }) => query)).size < requests.length)
    throw new UserError(l10n.t('Two ticked requests are the same, so nothing was saved. Untick one.'));
  const byHolder = groupBy(requests, ({ query, expected }) =>
    skillToHoldTest(project, query, expected === null ? null : project.registry.named(expected)),
  );
  const changes = [...byHolder].map(([skill, own]) =>
    addTest(
      project,
      skill,
      ...own.map(({ query, expected }) => ({ query, expect: expected ?? 'none', isFromUse: true })),
    ),
  );
  const warnings = requests.flatMap(({ query, expected }) =>
    contradictionsOf(project, { query }, expected).map((warning) => `"${query}": ${warning}`),
  );
  return { changes, warnings };
}
