import { groupBy } from '../../base/group-by';
import { timeSlices } from '../../base/time-slice';
import { catalogOf, defaultHost } from '../../catalog/catalog';
import type { HostId } from '../../hosts/ids';
import type { Budget } from '../../hosts/profile';
import { HOSTS } from '../../hosts/profiles';
import { firmEstimateOf, isUserOnly } from '../../tuning/replay';
import type { Coverage } from '../../usage/collect';
import type { History, LoggedRequest, Use } from '../../usage/history';
import { groupSimilar } from '../../usage/similar';
import { DAY_MS, timelineOf, type Timeline } from '../../usage/timeline';
import { versionsOf, type VersionUsage } from '../../usage/versions';
import type { Project } from '../project';
import { estimateAgreement, type Agreement } from './agreement';
import type { UsageLogs } from './read';

export type { Coverage, VersionUsage };

const UNUSED_DAYS = 30;

export interface SkillUsage {
  readonly name: string;
  readonly chosen: number;
  readonly typed: number;
  readonly lastUsed: string | null;
}

interface UsageRequest extends Pick<LoggedRequest, 'query' | 'host' | 'time'> {
  /** The first that was loaded for it, which need not be one of the project's. */
  readonly skill: string | null;
  readonly how: Use['how'] | null;
}

export interface Miss extends Pick<LoggedRequest, 'query' | 'host' | 'time'> {
  readonly skill: string;
  readonly evidence: 'typed' | 'estimate';
}

/** Similar requests that no skill took, and that none is thought to fit. */
export interface UnservedGroup {
  /** With repeats. */
  readonly count: number;
  /** Latest first. */
  readonly queries: readonly string[];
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
  readonly timeline: Timeline;
  readonly requests: readonly UsageRequest[];
  /** Absent without logs from the last 30 days. */
  readonly unused?: Unused;
  readonly versions: readonly VersionUsage[];
  readonly misses: readonly Miss[];
  /** Largest first. */
  readonly unserved: readonly UnservedGroup[];
  /** Of the offline estimate with the real agent. */
  readonly agreement: Agreement;
  readonly read: Coverage;
}

/** What the logs say about the project's skills. No model is asked. */
export async function usage(
  project: Project,
  logs: UsageLogs,
  host: HostId = defaultHost(project.registry),
): Promise<Usage> {
  const { history, now } = logs;
  const { requests, uses, calls } = logs.recent;
  const names = new Set(project.skills.map(({ name }) => name));
  const usesByName = groupBy(uses, ({ name }) => name);
  const hasData = requests.length + uses.length > 0;
  const misses = await missesIn(project, logs, host);
  return {
    hasData,
    skills: [...names].map((name) => countUses(name, usesByName.get(name) ?? [])),
    timeline: timelineOf(
      uses.filter(({ name }) => names.has(name)),
      now,
    ),
    requests: requests.map(({ query, host, time, uses: [first] }) => ({
      query,
      skill: first?.name ?? null,
      host,
      time,
      how: first?.how ?? null,
    })),
    unused: hasData ? unusedSkills(project, history, now.getTime()) : undefined,
    versions: versionsOf(calls.filter(({ name }) => names.has(name))),
    misses: misses.filter(
      (miss) => names.has(miss.skill) && !isUserOnly(project.registry, miss.host, miss.skill),
    ),
    unserved: unservedIn(logs, misses),
    agreement: await estimateAgreement(project, logs, host),
    read: logs.coverage,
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

async function missesIn({ registry }: Project, { recent, sample }: UsageLogs, host: HostId): Promise<Miss[]> {
  const unserved = recent.requests.filter(({ uses, editsSkill }) => uses.length === 0 && !editsSkill);
  const queries = new Set(unserved.map(({ query }) => query));
  const estimates = new Map<string, string | undefined>();
  const pause = timeSlices();
  for (const request of sample.filter(({ query }) => queries.has(query))) {
    estimates.set(request.query, firmEstimateOf(registry, host, request)?.name);
    await pause();
  }
  return unserved.flatMap(({ query, host, time, typedNext }): Miss[] => {
    const skill = typedNext ?? estimates.get(query);
    return skill ? [{ query, skill, host, time, evidence: typedNext ? 'typed' : 'estimate' }] : [];
  });
}

function unservedIn({ recent, sample }: UsageLogs, misses: readonly Miss[]): UnservedGroup[] {
  const missed = new Set(misses.map(({ query }) => query));
  const repeats = groupBy(
    recent.requests.filter(({ uses }) => uses.length === 0),
    ({ query }) => query,
  );
  const unserved = sample.filter(({ query, uses }) => uses.length === 0 && !missed.has(query));
  return groupSimilar(unserved.map(({ query }) => query))
    .map((queries) => ({ count: queries.flatMap((query) => repeats.get(query) ?? []).length, queries }))
    .filter(({ count }) => count > 1)
    .sort((a, b) => b.count - a.count);
}
