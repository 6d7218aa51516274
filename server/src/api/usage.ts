import { disk } from '../base/disk';
import { groupBy } from '../base/group-by';
import { nameOf, parentOf } from '../base/paths';
import { catalogOf } from '../catalog/catalog';
import type { HostId } from '../hosts/ids';
import type { Budget } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import { declaredPluginsOf } from '../project/plugins';
import { collectLogs, type Coverage, type LogSources } from '../usage/collect';
import { historyOf, type History, type LoggedRequest, type NameResolver, type Use } from '../usage/history';
import { removeOldProgress } from '../usage/progress';
import { versionsOf, type VersionUsage } from '../usage/versions';
import type { Project } from './project';
import { route } from './route';

export type { Coverage, VersionUsage };

const DAY_MS = 86_400_000;
const UNUSED_DAYS = 30;
const MAX_ESTIMATES = 500;
/** A longer request is mostly pasted material, whose words mislead the estimate. */
const MAX_ESTIMATED_LENGTH = 1000;

export interface UsageOptions extends LogSources {
  /** Counts the conversations of every project. */
  readonly all?: boolean;
  readonly since?: Date;
  readonly now: Date;
}

export interface SkillUsage {
  readonly name: string;
  readonly chosen: number;
  readonly typed: number;
  readonly lastUsed: string | null;
}

export interface UsageRequest extends Pick<LoggedRequest, 'query' | 'host' | 'time'> {
  /** The first that was loaded for it, which need not be one of the project's. */
  readonly skill: string | null;
  readonly how: Use['how'] | null;
}

export interface Miss extends Pick<LoggedRequest, 'query' | 'host' | 'time'> {
  readonly skill: string;
  readonly evidence: 'typed' | 'estimate';
}

export interface Unused {
  /** How many of the last 30 days the logs go back. */
  readonly days: number;
  readonly skills: readonly {
    readonly name: string;
    readonly frees: readonly {
      readonly host: HostId;
      readonly amount: number;
      readonly unit: Budget['unit'];
    }[];
  }[];
}

export interface Usage {
  /** When false, the counts say nothing about the skills. */
  readonly hasData: boolean;
  readonly skills: readonly SkillUsage[];
  readonly requests: readonly UsageRequest[];
  /** Absent without logs from the last 30 days. */
  readonly unused?: Unused;
  readonly versions: readonly VersionUsage[];
  readonly misses: readonly Miss[];
  readonly read: Coverage;
}

/** What the logs say about the project's skills. No model is asked. */
export async function usage(project: Project, options: UsageOptions): Promise<Usage> {
  const { now, cacheFolder } = options;
  if (cacheFolder) removeOldProgress(cacheFolder, now.getTime());
  const { logs, coverage } = await collectLogs(options, options.all ? undefined : foldersOf(project));
  const history = historyOf(logs, nameResolver(project));
  const since = options.since?.toISOString();
  const isRecent = ({ time }: { time: string | null }): boolean => !since || (time !== null && time >= since);
  const [requests, uses] = [history.requests.filter(isRecent), history.uses.filter(isRecent)];
  const names = new Set(project.skills.map(({ name }) => name));
  const usesByName = groupBy(uses, ({ name }) => name);
  const hasData = requests.length + uses.length > 0;
  return {
    hasData,
    skills: [...names].map((name) => countUses(name, usesByName.get(name) ?? [])),
    requests: requests.map(({ query, host, time, uses: [first] }) => ({
      query,
      skill: first?.name ?? null,
      host,
      time,
      how: first?.how ?? null,
    })),
    unused: hasData ? unusedSkills(project, history, now.getTime()) : undefined,
    versions: versionsOf(history.calls.filter((call) => isRecent(call) && names.has(call.name))),
    misses: (await missesAmong(project, requests)).filter(({ skill }) => names.has(skill)),
    read: coverage,
  };
}

/** Agents are started above a folder of skills, and log the path with its links resolved. */
function foldersOf({ registry }: Project): string[] {
  return registry.roots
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

function countUses(name: string, uses: readonly Use[]): SkillUsage {
  const typed = uses.filter(({ how }) => how === 'typed').length;
  return { name, chosen: uses.length - typed, typed, lastUsed: timesOf(uses).at(-1) ?? null };
}

function timesOf(items: readonly { time: string | null }[]): string[] {
  return items.flatMap(({ time }) => time ?? []).sort();
}

function unusedSkills({ registry, skills }: Project, history: History, now: number): Unused | undefined {
  const start = new Date(now - UNUSED_DAYS * DAY_MS).toISOString();
  const times = timesOf([...history.requests, ...history.uses]);
  const [first = '', last = ''] = [times[0], times.at(-1)];
  if (last < start) return undefined;
  // A use without a time may be a recent one.
  const used = new Set(history.uses.filter(({ time }) => !time || time >= start).map(({ name }) => name));
  const hosts = new Set([
    ...history.requests.map(({ host }) => host),
    ...skills.flatMap((skill) => registry.targetsOf(skill)),
  ]);
  const costs = [...hosts].flatMap((host) => {
    const budget = HOSTS[host].fit;
    if (!budget) return [];
    return catalogOf(registry, host).entries.map((entry) => ({
      name: entry.skill.name,
      cost: { host, amount: budget.costOf(entry), unit: budget.unit },
    }));
  });
  const costsByName = groupBy(costs, ({ name }) => name);
  return {
    days: Math.max(1, Math.min(UNUSED_DAYS, Math.ceil((now - Date.parse(first)) / DAY_MS))),
    skills: [...new Set(skills.map(({ name }) => name))]
      .filter((name) => !used.has(name))
      .map((name) => ({ name, frees: (costsByName.get(name) ?? []).map(({ cost }) => cost) })),
  };
}

async function missesAmong(project: Project, requests: readonly LoggedRequest[]): Promise<Miss[]> {
  const unserved = requests.filter(({ uses }) => uses.length === 0);
  const queries = unserved.map(({ query }) => query).filter(({ length }) => length <= MAX_ESTIMATED_LENGTH);
  const estimates = new Map<string, string>();
  for (const query of [...new Set(queries.reverse())].slice(0, MAX_ESTIMATES)) {
    const routed = await route(project, { query });
    if ('decision' in routed && routed.decision.kind === 'skill' && routed.confidence === 'firm')
      estimates.set(query, project.registry.ownerOf(routed.decision.file)?.name ?? routed.decision.name);
  }
  return unserved.flatMap(({ query, host, time, typedNext }): Miss[] => {
    const skill = typedNext ?? estimates.get(query);
    return skill ? [{ query, skill, host, time, evidence: typedNext ? 'typed' : 'estimate' }] : [];
  });
}
