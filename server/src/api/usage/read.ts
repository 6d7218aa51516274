import { disk } from '../../base/disk';
import { nameOf, parentOf } from '../../base/paths';
import { declaredPluginsOf } from '../../project/plugins';
import { collectLogs, type Coverage, type LogSources } from '../../usage/collect';
import { historyOf, type History, type LoggedRequest, type NameResolver } from '../../usage/history';
import { removeOldProgress } from '../../usage/progress';
import type { Project } from '../project';

export { DAY_MS } from '../../usage/timeline';

const MAX_SAMPLE = 500;
/** A longer request is mostly pasted material, whose words mislead the estimate. */
const MAX_SAMPLED_LENGTH = 1000;

interface ReadOptions extends LogSources {
  /** Counts the conversations of every project. */
  readonly all?: boolean;
  readonly since?: Date;
  readonly now: Date;
}

/** The logs as they were read. Edits to the skills do not outdate them. */
export interface UsageLogs {
  readonly history: History;
  /** The part of it from `since` on. */
  readonly recent: History;
  /** The requests that are routed again: different ones that named no skill, latest first. */
  readonly sample: readonly LoggedRequest[];
  readonly coverage: Coverage;
  readonly now: Date;
}

export async function readLogs(project: Project, options: ReadOptions): Promise<UsageLogs> {
  const { now, cacheFolder } = options;
  if (cacheFolder) removeOldProgress(cacheFolder, now.getTime());
  const { logs, coverage } = await collectLogs(options, options.all ? undefined : foldersOf(project));
  const history = historyOf(logs, nameResolver(project));
  const since = options.since?.toISOString();
  const isRecent = ({ time }: { time: string | null }): boolean => !since || (time !== null && time >= since);
  const recent = {
    requests: history.requests.filter(isRecent),
    uses: history.uses.filter(isRecent),
    calls: history.calls.filter(isRecent),
  };
  const routed = recent.requests.filter(
    ({ query, uses, editsSkill }) =>
      query.length <= MAX_SAMPLED_LENGTH && uses[0]?.how !== 'typed' && !editsSkill,
  );
  return { history, recent, sample: latestOfEach(routed, MAX_SAMPLE), coverage, now };
}

/** The latest of each different request, latest first. */
export function latestOfEach<Item extends { query: string }>(
  oldestFirst: readonly Item[],
  limit: number,
): Item[] {
  const latest = new Map<string, Item>();
  for (const item of oldestFirst.toReversed())
    if (latest.size < limit && !latest.has(item.query)) latest.set(item.query, item);
  return [...latest.values()];
}

/** Agents are started above a folder of skills, and log the path with its links resolved. */
function foldersOf({ registry }: Project): string[] {
  return registry.roots
    .filter(({ scope }) => scope === 'project')
    .map(({ boundary }) =>
      nameOf(boundary) === 'skills' && !disk.kindOf(`${boundary}/.git`) ? parentOf(boundary) : boundary,
    )
    .flatMap((folder) => [folder, disk.realPath(folder)]);
}

/** Hosts call a skill by its name or its folder's, and one from a plugin `plugin:name`. */
function nameResolver({ registry }: Project): NameResolver {
  const skills = new Map([
    ...registry.skills.map((skill) => [nameOf(skill.folder), skill] as const),
    ...registry.skills.map((skill) => [skill.name, skill] as const),
  ]);
  return (logged) => {
    const colon = logged.indexOf(':');
    if (colon < 0 || skills.has(logged)) return skills.get(logged)?.name;
    const skill = skills.get(logged.slice(colon + 1));
    const plugins = skill ? declaredPluginsOf(registry, skill).map(({ name }) => name) : [];
    return plugins.length === 0 || plugins.includes(logged.slice(0, colon)) ? skill?.name : undefined;
  };
}
