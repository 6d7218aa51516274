import { defaultHost } from '../catalog/catalog';
import { whyUnloadable } from '../catalog/losses';
import { OFFLINE } from '../engines/engines';
import type { Exchange } from '../engines/models/chat';
import { ModelError } from '../engines/models/errors';
import { transcriptOf } from '../engines/models/trace';
import { whyUnanswered } from '../engines/routing/arguments';
import { digestOf, routableSkillsOf } from '../engines/routing/filter';
import { isEstimate, repeatRoute, totalOf } from '../engines/routing/repeat';
import { declaredPluginsOf, isInstalledWith } from '../project/plugins';
import type { Project } from './project';
import { whyUnavailable, type ScriptSettings } from './run';
import type { Decision, Engines, FailureKind, HostId, RouteRequest, RouteResult } from './types';

export { parseTurns } from '../engines/routing/turns';

/** After any other failure, the next query would fail in the same way. */
export const FAILURES_OF_ONE_QUERY: readonly FailureKind[] = ['malformed', 'timeout', 'server', 'refused'];

export type Transcript = ReturnType<typeof transcriptOf>;

/** The cost is that of all runs; the rest is from the first run with the commonest decision. */
export interface Routed extends Omit<RouteResult, 'trace'> {
  readonly isEstimate: boolean;
  readonly runs: number;
  /** Another decision was as common as `decision`, so there is no winner. */
  readonly isTie: boolean;
  /** Why a chosen skill has no arguments. The pick stands. */
  readonly argumentsFailure?: string;
  /** Why the pick, made from the default listing, would happen in none of the skill's target hosts. */
  readonly unloadable?: string;
  /** Commonest first; `places` are where the listing had the skill in the runs that it won. */
  readonly tally: readonly { decision: Decision; hits: number; places: readonly number[] }[];
  readonly transcripts: readonly Transcript[];
  readonly transcriptsOfAllRuns: readonly Transcript[];
}

export interface NotRouted {
  readonly error: { readonly kind: FailureKind; readonly message: string };
  readonly affectsEveryQuery: boolean;
  readonly transcripts: readonly Transcript[];
}

/** An estimate, unless the engines have a model or an agent. A model's failure is a result. */
export async function route(
  { registry }: Project,
  request: RouteRequest,
  options: {
    engines?: Engines;
    runs?: number;
    signal?: AbortSignal;
    onRun?: (finished: number) => void;
  } = {},
): Promise<Routed | NotRouted> {
  const { engines = OFFLINE, runs = 1, signal, onRun } = options;
  const trace: Exchange[] = [];
  try {
    const repeated = await repeatRoute(engines.router, registry, request, runs, { signal, trace, onRun });
    const { trace: shown, ...result } = repeated.result;
    const { decision, host } = result;
    const isTie = repeated.tally[0]?.runs.length === repeated.tally[1]?.runs.length;
    const chosen = decision.kind === 'skill' && !isTie ? registry.ownerOf(decision.file) : undefined;
    return {
      ...result,
      ...totalOf(repeated),
      isEstimate: isEstimate(repeated.result),
      runs: repeated.runs.length,
      isTie,
      unloadable: chosen && host === defaultHost(registry) ? whyUnloadable(registry, chosen) : undefined,
      argumentsFailure: whyUnanswered(result.arguments),
      tally: repeated.tally.map(({ decision, runs: won }) => ({
        decision,
        hits: won.length,
        places: won.flatMap(({ place }) => place ?? []),
      })),
      transcripts: shown.map(transcriptOf),
      transcriptsOfAllRuns: repeated.runs.flatMap((run) => run.trace.map(transcriptOf)),
    };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return {
      error: { kind: error.kind, message: error.message },
      affectsEveryQuery: !FAILURES_OF_ONE_QUERY.includes(error.kind),
      transcripts: trace.map(transcriptOf),
    };
  }
}

/** A skill counts by the name that the host lists, or by its own. */
export function isAsExpected(
  { registry }: Project,
  { decision, isTie }: Routed,
  expect: string | null,
): boolean {
  if (isTie) return false;
  if (decision.kind !== 'skill') return decision.kind === 'none' && (expect === null || expect === 'none');
  return expect === decision.name || expect === registry.ownerOf(decision.file)?.name;
}

/** What the chosen skill lacks in order to be served. It is no reason to route otherwise here, as CI seldom has the secrets. */
export function whyNotServed(
  { registry }: Project,
  { decision, isTie }: Routed,
  config: ScriptSettings['config'],
): string | undefined {
  const skill = decision.kind === 'skill' && !isTie ? registry.ownerOf(decision.file) : undefined;
  return skill && whyUnavailable(skill, { config }, (name, from) => registry.resolve(name, from));
}

export function routingScope({ registry }: Project): { defaultHost: HostId; skillCount: number } {
  return { defaultHost: defaultHost(registry), skillCount: registry.skills.length };
}

/** The plugins that have skills here. Users install them one by one, but a route without `plugin` takes them all. */
export function pluginNames({ registry }: Project): string[] {
  const plugins = registry.skills.flatMap((skill) => declaredPluginsOf(registry, skill));
  return [...new Set(plugins.map(({ name }) => name))].sort();
}

/** Whether no one plugin holds all the skills that come in plugins. */
export function spansPlugins({ registry }: Project, names: readonly string[]): boolean {
  const isWhole = (name: string): boolean =>
    registry.skills.every((skill) => isInstalledWith(registry, skill, name));
  return names.length > 1 && !names.some(isWhole);
}

/** Changes when a model would be shown something else, and not with a skill's body or tests. */
export function listingDigest({ registry }: Project, host = defaultHost(registry)): string {
  const routable = routableSkillsOf(registry, host);
  const lost = routable.entries.filter(({ skill }) => whyUnloadable(registry, skill));
  return [digestOf(routable), ...lost.map(({ name }) => name)].join();
}
