import * as l10n from '@vscode/l10n';
import type { FileChange } from '../../base/change';
import { UserError } from '../../base/faults';
import { groupBy } from '../../base/group-by';
import { defaultHost } from '../../catalog/catalog';
import { rankingOn } from '../../engines/routing/filter';
import { prepareQuery } from '../../matching/query';
import { maskText } from '../../runtime/traces/mask';
import { addTest, contradictionsOf } from '../add-tests';
import type { Project } from '../project';
import type { Skill } from '../types';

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
  const changes = [...groupBy(requests, (request) => holderOf(project, request))].map(([skill, own]) =>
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

/** A test that the expected skill cannot hold is kept with the skill that comes nearest to taking it. */
function holderOf({ registry }: Project, { query, expected }: TickedRequest): Skill {
  const { ranker, options, entryOf } = rankingOn(registry, defaultHost(registry));
  const named = expected === null ? [] : registry.named(expected);
  if (expected !== null && named.length === 0)
    throw new UserError(l10n.t('That skill is gone, so no test was added. Choose another.'));
  const holder = [
    ...named.filter((skill) => entryOf.has(skill)),
    ...named,
    ...ranker.rank(prepareQuery(query), options).candidates.map(({ skill }) => skill),
    ...registry.skills,
  ].find((skill) => !skill.isLoose && registry.rootOf(skill)?.scope === 'project');
  if (holder) return holder;
  throw new UserError(
    l10n.t('No skill of this project has a folder to keep tests in. Create a skill first.'),
  );
}
