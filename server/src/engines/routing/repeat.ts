import { groupBy } from '../../base/group-by';
import { sumOf } from '../../base/statistics';
import type { Registry } from '../../project/registry';
import type { RouteOptions, Router } from './router';
import type { Decision, RouteRequest, RouteResult } from './types';

interface RepeatedRoute {
  /** The first run with the commonest decision. */
  readonly result: RouteResult;
  readonly runs: readonly RouteResult[];
  /** Commonest first. */
  readonly tally: readonly { readonly decision: Decision; readonly runs: readonly RouteResult[] }[];
}

/** Routes up to `times` times, each with the listing in another order. An estimate never varies, so it runs once. */
export async function repeatRoute(
  router: Router,
  registry: Registry,
  request: RouteRequest,
  times: number,
  options: RouteOptions & { readonly onRun?: (finished: number) => void } = {},
): Promise<RepeatedRoute> {
  const first = await router.route(registry, request, options);
  const runs = [first];
  while (!isEstimate(first) && runs.length < times) {
    options.onRun?.(runs.length);
    runs.push(await router.route(registry, { ...request, run: runs.length }, options));
  }
  const tally = [...groupBy(runs, ({ decision }) => JSON.stringify(decision)).values()]
    .map((same) => ({ decision: (same[0] ?? first).decision, runs: same }))
    .sort((a, b) => b.runs.length - a.runs.length);
  return { result: tally[0]?.runs[0] ?? first, runs, tally };
}

export function totalOf({
  runs,
}: RepeatedRoute): Pick<RouteResult, 'latencyMs' | 'inputTokens' | 'outputTokens'> {
  return {
    latencyMs: sumOf(runs, (run) => run.latencyMs),
    inputTokens: sumOf(runs, (run) => run.inputTokens),
    outputTokens: sumOf(runs, (run) => run.outputTokens),
  };
}

export function isEstimate({ engine }: RouteResult): boolean {
  return engine === 'offline' || engine === 'embeddings';
}
