import * as l10n from '@vscode/l10n';
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { intentsOf, NO_INTENTS } from '../engines/intents/store';
import type { Ranked } from '../engines/routing/router';
import { rankerFor } from '../matching/listing-ranker';
import type { Registry } from '../project/registry';
import { messageOf, UserError } from '../base/faults';
import { Attempt, skillOf, skipped, type RunContext } from './attempt';
import type { BrokenCase, TestCase } from '../skill/tests/case';
import { DEFAULT_CONCURRENCY } from './defaults';
import { enginesForRun } from './engines';
import { testEndToEnd } from './layers/end-to-end';
import { testEval } from './layers/eval';
import { testRouting } from './layers/routing';
import { testScript } from './layers/script';
import { UnitTests } from './layers/unit';
import { setupOf, type RunOptions } from './options';
import { RUN_FORMAT_VERSION, type CaseResult, type Outcome, type TestRun } from './result';
import { redacted, secretsOf } from '../runtime/secrets';

/** What goes wrong becomes a case's result, and a cancelled run resolves with what it has. */
export async function runCases(
  registry: Registry,
  cases: readonly TestCase[],
  options: RunOptions = {},
): Promise<TestRun> {
  const { signal, onStart } = options;
  const setup = setupOf(registry, options);
  const engines = enginesForRun(options);
  const intents = options.intents ?? (engines.router.isEstimate ? intentsOf(registry) : NO_INTENTS);
  const context: RunContext = { registry, setup, options, engines, intents, preambles: new Map() };
  const unitTests = new UnitTests();
  const queries = (): Ranked[] =>
    cases.flatMap((each) => ('query' in each ? { query: each.query, intent: intents.of(each) } : []));
  let routerReady: Promise<void> | undefined;

  async function runCase(testCase: TestCase): Promise<CaseResult> {
    // Offline cases never wait, and would keep a cancel from being heard.
    await setImmediate();
    const started = performance.now();
    let attempt: Attempt | undefined;
    let outcome: Outcome;
    try {
      signal?.throwIfAborted();
      onStart?.(testCase);
      // What could not be read may have no skill.
      if (testCase.kind === 'broken') throw new UserError(testCase.message);
      attempt = new Attempt(context, skillOf(registry, testCase));
      outcome = await measure(attempt, testCase);
    } catch (error) {
      outcome = signal?.aborted
        ? { ...skipped(l10n.t('The run was cancelled before this case finished.')), isCancelled: true }
        : { status: 'errored', message: messageOf(error) };
    }
    const durationMs = Math.round(performance.now() - started);
    return { case: testCase, durationMs, ...outcome, trace: attempt?.trace ?? {} };
  }

  async function measure(attempt: Attempt, testCase: Exclude<TestCase, BrokenCase>): Promise<Outcome> {
    if ('query' in testCase)
      await (routerReady ??= engines.router.prepare(rankerFor(registry, setup.host), queries(), signal));
    switch (testCase.kind) {
      case 'routing':
        return testRouting(attempt, testCase);
      case 'run':
        return testScript(attempt, testCase.input, testCase);
      case 'unit':
        return unitTests.test(attempt, testCase);
      case 'e2e':
        return testEndToEnd(attempt, testCase);
      case 'eval':
        return testEval(attempt, testCase);
    }
  }

  const started = new Date();
  const secrets = secretsOf(options.scripts, registry.skills);
  const publish = (raw: CaseResult): CaseResult => {
    const result = { ...redacted(raw, secrets), case: raw.case, status: raw.status };
    options.onResult?.(result);
    return result;
  };
  const limit = pLimit(options.concurrency ?? DEFAULT_CONCURRENCY);
  const listed = await limit.map(cases, (testCase) => runCase(testCase).then(publish));
  const results = [...listed, ...(await unitTests.unlisted(cases)).map(publish)];
  return {
    version: RUN_FORMAT_VERSION,
    startedAt: started.toISOString(),
    durationMs: Date.now() - started.getTime(),
    setup,
    isCancelled: results.some((result) => result.isCancelled),
    results,
  };
}
