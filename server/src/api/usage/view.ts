import * as l10n from '@vscode/l10n';
import { plural } from '../../base/labels';
import { casesOf } from '../../project/tests/find';
import { isRoutingCase } from '../../skill/tests/case';
import { labelHosts, type HostLabel } from '../catalog';
import type { Project } from '../project';
import { listingDigest } from '../route';
import type { HostId } from '../types';
import { requestsForModel } from './agreement';
import { latestOfEach, type UsageLogs } from './read';
import { usage, type SkillUsage, type Usage } from './report';

const MAX_LISTED = 500;

/** The report for a page. `requests` and `misses` hold only the latest of each request, latest first. */
export interface UsageView extends Usage {
  readonly requestCount: number;
  /** The queries that are tests already. */
  readonly tested: readonly string[];
  /** Of every skill that a request can be meant for. */
  readonly names: readonly string[];
  readonly hosts: readonly HostLabel[];
  /** How many requests asking the model would send. */
  readonly forModel: number;
  /** Changes when a model would be shown something else. */
  readonly listing: string;
}

/** The user's own skills are in it only if every project was read, as they may be used in any. */
export async function usageView(
  project: Project,
  logs: UsageLogs,
  { all, host }: { all: boolean; host?: HostId },
): Promise<UsageView> {
  const { registry, paths } = project;
  const report = await usage(all ? { registry, paths, skills: registry.skills } : project, logs, host);
  const tested = registry.skills.flatMap((skill) => casesOf(registry, skill).filter(isRoutingCase));
  return {
    ...report,
    requests: latestOfEach(report.requests, MAX_LISTED),
    misses: latestOfEach(report.misses, MAX_LISTED),
    requestCount: report.requests.length,
    tested: tested.map(({ query }) => query),
    names: [...new Set(registry.skills.map(({ name }) => name))].sort(),
    hosts: labelHosts(),
    forModel: requestsForModel(project, logs).length,
    listing: listingDigest(project, host),
  };
}

/** For a skill's card. */
export function describeUses({ chosen, typed, lastUsed }: SkillUsage): string {
  const counts = l10n.t(
    'Chosen by the model {0}, called by name {1}',
    plural.times(chosen),
    plural.times(typed),
  );
  return lastUsed ? `${counts} · ${l10n.t('last on {0}', lastUsed.slice(0, 10))}` : counts;
}
