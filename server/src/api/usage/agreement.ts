import pLimit from 'p-limit';
import * as l10n from '@vscode/l10n';
import { UserError } from '../../base/faults';
import { timeSlices } from '../../base/time-slice';
import { defaultHost } from '../../catalog/catalog';
import { DEFAULT_CONCURRENCY } from '../../testing/defaults';
import { estimatesIn } from '../../tuning/replay';
import type { LoggedRequest } from '../../usage/history';
import type { Project } from '../project';
import { isAsExpected, route } from '../route';
import type { Engines, HostId } from '../types';
import type { UsageLogs } from './read';

const MAX_ASKED_OF_EACH_KIND = 25;

interface Share {
  readonly requests: number;
  readonly agreed: number;
}

/** In two figures, because most requests load no skill, and one figure would reward never choosing any. */
export interface Agreement {
  /** Requests for which the agent chose a skill. */
  readonly withSkill: Share;
  readonly withoutSkill: Share;
}

export interface ModelAgreement extends Agreement {
  readonly model: string;
  /** Why a request got no answer, once for each. They count in neither figure. */
  readonly failures: readonly string[];
}

interface Verdict {
  readonly request: LoggedRequest;
  readonly agrees: boolean;
}

export async function estimateAgreement(project: Project, logs: UsageLogs, host: HostId): Promise<Agreement> {
  const verdicts: Verdict[] = [];
  const pause = timeSlices();
  for (const request of comparableIn(project, logs)) {
    const estimate = estimatesIn(project.registry, host)(request);
    verdicts.push({ request, agrees: estimate?.name === request.uses[0]?.name });
    await pause();
  }
  return agreementOf(verdicts);
}

/** What `modelAgreement` sends. */
export function requestsForModel(project: Project, logs: UsageLogs): LoggedRequest[] {
  const requests = comparableIn(project, logs);
  return [true, false].flatMap((kind) =>
    requests.filter((request) => hasSkill(request) === kind).slice(0, MAX_ASKED_OF_EACH_KIND),
  );
}

/** The one use case that sends logged requests to a model. */
export async function modelAgreement(
  project: Project,
  logs: UsageLogs,
  options: { engines: Engines; host?: HostId; signal?: AbortSignal },
): Promise<ModelAgreement> {
  const { engines, host = defaultHost(project.registry) } = options;
  if (engines.router.isEstimate)
    throw new UserError(l10n.t('No model is chosen, so none can be asked. Choose one with --model.'));
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(options.signal ? [options.signal] : [])]);
  const verdicts: Verdict[] = [];
  const failures: string[] = [];
  await pLimit(DEFAULT_CONCURRENCY).map(requestsForModel(project, logs), async (request) => {
    signal.throwIfAborted();
    const routed = await route(
      project,
      { query: request.query, host, skipArguments: true },
      { engines, signal },
    );
    if (!('error' in routed))
      verdicts.push({ request, agrees: isAsExpected(project, routed, request.uses[0]?.name ?? null) });
    else if (routed.affectsEveryQuery) failed.abort(new UserError(routed.error.message));
    else failures.push(routed.error.message);
    signal.throwIfAborted();
  });
  return { model: engines.router.name ?? '', ...agreementOf(verdicts), failures };
}

/** Not a search, which our own ranking answered, nor a request that went to a skill unknown here. */
function comparableIn({ registry }: Project, { sample }: UsageLogs): LoggedRequest[] {
  return sample.filter(
    ({ isSearch, uses: [first] }) => !isSearch && (!first || registry.named(first.name).length > 0),
  );
}

function hasSkill({ uses }: LoggedRequest): boolean {
  return uses.length > 0;
}

function agreementOf(verdicts: readonly Verdict[]): Agreement {
  const shareOf = (kind: boolean): Share => {
    const own = verdicts.filter(({ request }) => hasSkill(request) === kind);
    return { requests: own.length, agreed: own.filter(({ agrees }) => agrees).length };
  };
  return { withSkill: shareOf(true), withoutSkill: shareOf(false) };
}
