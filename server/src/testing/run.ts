import * as l10n from '@vscode/l10n';
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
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
import { redacted, secretsOf } from './secrets';

/** What goes wrong becomes a case's result, and a cancelled run resolves with what it has. */
export function runCases(
  registry: Registry,
  cases: readonly TestCase[],
  options: RunOptions = {},
): Promise<TestRun> {
  const setup = setupOf(registry, options);
  return new Runner(
    { registry, setup, options, engines: enginesForRun(options), preambles: new Map() },
    cases,
  ).run();
}

class Runner {
  private readonly unitTests = new UnitTests();
  private routerReady: Promise<void> | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly cases: readonly TestCase[],
  ) {}

  async run(): Promise<TestRun> {
    const { setup, options } = this.context;
    const started = new Date();
    const secrets = secretsOf(options.scripts);
    const publish = (raw: CaseResult): CaseResult => {
      const result = { ...redacted(raw, secrets), case: raw.case, status: raw.status };
      options.onResult?.(result);
      return result;
    };
    const limit = pLimit(options.concurrency ?? DEFAULT_CONCURRENCY);
    const listed = await limit.map(this.cases, (testCase) => this.runCase(testCase).then(publish));
    const results = [...listed, ...(await this.unitTests.unlisted(this.cases)).map(publish)];
    return {
      version: RUN_FORMAT_VERSION,
      startedAt: started.toISOString(),
      durationMs: Date.now() - started.getTime(),
      setup,
      isCancelled: results.some((result) => result.isCancelled),
      results,
    };
  }

  private async runCase(testCase: TestCase): Promise<CaseResult> {
    const { signal, onStart } = this.context.options;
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
      attempt = new Attempt(this.context, skillOf(this.context.registry, testCase));
      outcome = await this.measure(attempt, testCase);
    } catch (error) {
      outcome = signal?.aborted
        ? { ...skipped(l10n.t('The run was cancelled before this case finished.')), isCancelled: true }
        : { status: 'errored', message: messageOf(error) };
    }
    const durationMs = Math.round(performance.now() - started);
    return { case: testCase, durationMs, ...outcome, trace: attempt?.trace ?? {} };
  }

  private prepareRouter(): Promise<void> {
    const { registry, setup, engines, options } = this.context;
    const queries = this.cases.flatMap((testCase) => ('query' in testCase ? testCase.query : []));
    return engines.router.prepare(rankerFor(registry, setup.host), queries, options.signal);
  }

  private async measure(attempt: Attempt, testCase: Exclude<TestCase, BrokenCase>): Promise<Outcome> {
    if ('query' in testCase) await (this.routerReady ??= this.prepareRouter());
    switch (testCase.kind) {
      case 'routing':
        return testRouting(attempt, testCase);
      case 'run':
        return testScript(attempt, testCase.input, testCase);
      case 'unit':
        return this.unitTests.test(attempt, testCase);
      case 'e2e':
        return testEndToEnd(attempt, testCase);
      case 'eval':
        return testEval(attempt, testCase);
    }
  }
}
