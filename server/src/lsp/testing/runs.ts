import { HOST_IDS } from '../../hosts/ids';
import { STRATEGIES } from '../../routing/types';
import type { TestCase } from '../../testing/case';
import type { RunOptions } from '../../testing/options';
import type { CaseResult, TestRun } from '../../testing/result';
import { runCases } from '../../testing/run';
import { deciderOf } from '../chat-model';
import { embeddingsOf } from '../embeddings';
import { caseFinished, caseStarted, type RunRequest } from '../protocol';
import type { Session } from '../session';
import { keyOf, reportOf } from './summaries';

interface Memory {
  lastRun?: TestRun;
  readonly latestByKey: Map<string, CaseResult>;
}

const memories = new WeakMap<Session, Memory>();

/** The run that ended last in the editor, cancelled or not. */
export function lastRunOf(session: Session): TestRun | undefined {
  return memoryOf(session).lastRun;
}

export function latestResultOf(session: Session, key: string): CaseResult | undefined {
  return memoryOf(session).latestByKey.get(key);
}

/** The user's settings, as the options of a run. Without trust there are no scripts, and a model is refused. */
export async function runOptionsOf(session: Session, mode: RunRequest['mode']): Promise<RunOptions> {
  const { host, strategy, useCache = true, ...numbersAndFlags } = session.settings.tests ?? {};
  return {
    ...numbersAndFlags,
    ...(mode !== 'offline' && (await deciderOf(session))),
    host: HOST_IDS.find((id) => id === host),
    strategy: STRATEGIES.find((name) => name === strategy),
    cache: useCache && mode !== 'fresh' ? 'use' : 'bypass',
    embeddings: embeddingsOf(session),
    scripts: session.isTrusted ? (session.settings.scripts ?? {}) : undefined,
  };
}

/** Runs cases while the client watches, and keeps the results for traces and the report. */
export async function runForClient(
  session: Session,
  cases: readonly TestCase[],
  options: RunOptions,
): Promise<void> {
  const memory = memoryOf(session);
  memory.lastRun = await runCases(session.registry, cases, {
    ...options,
    onStart(testCase) {
      const endsAtOnce = testCase.kind === 'routing' && !options.model && !options.agent;
      if (!endsAtOnce) session.notify(caseStarted, { key: keyOf(testCase) });
    },
    onResult(result) {
      memory.latestByKey.set(keyOf(result.case), result);
      session.notify(caseFinished, reportOf(result));
    },
  });
}

function memoryOf(session: Session): Memory {
  const memory = memories.get(session) ?? { latestByKey: new Map() };
  memories.set(session, memory);
  return memory;
}
