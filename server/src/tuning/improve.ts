import * as l10n from '@vscode/l10n';
import { compareRuns } from '../history/compare';
import type { ChatModel } from '../models/chat';
import { ModelError } from '../models/errors';
import type { Registry } from '../registry/registry';
import { requestsPerRoute } from '../routing/route';
import type { Skill } from '../skill/skill';
import type { RoutingCase } from '../testing/case';
import { isRouted } from '../testing/metrics';
import { setupOf, type RunOptions } from '../testing/options';
import type { TestRun } from '../testing/result';
import { UserError } from '../workspace/faults';
import { harmToOwn, isBetter, isFlawless, scoreOf, type Measurement } from './measurement';
import type { Outcome, Plan, Round } from './outcome';
import { backgroundOf, rewrite, type Background } from './rewrite';
import { split, type Split } from './split';
import { describeUnmeasured, routingCasesOf, Trial } from './trial';

const MAX_ROUNDS = 5;
const MIN_HELD_OUT = 4;

/** Rewrites one skill's description, or both sides of an overlap together, and measures each rewrite. */
export class Improver {
  private readonly background: Background;
  private readonly trial: Trial;
  private readonly rounds: Round[] = [];
  private cases: Split;

  constructor(
    private readonly registry: Registry,
    private readonly skills: readonly Skill[],
    private readonly options: RunOptions & { readonly model: ChatModel },
  ) {
    this.background = backgroundOf(registry, skills);
    this.trial = new Trial(registry, skills, options);
    this.cases = split(routingCasesOf(registry, skills), textsIn(this.background));
  }

  get plan(): Plan {
    const [training, heldOut] = [this.cases.training.length, this.cases.heldOut.length];
    const setup = setupOf(this.registry, this.options);
    const perCase = setup.runs * requestsPerRoute(this.registry, { ...setup, skipArguments: true });
    const perRound = (training + heldOut + this.trial.rivalCaseCount) * perCase;
    return {
      skills: this.skills.map(({ name }) => name),
      training,
      heldOut,
      minHeldOut: MIN_HELD_OUT,
      maxRounds: MAX_ROUNDS,
      maxRequests: perRound * (MAX_ROUNDS + 1) + MAX_ROUNDS,
    };
  }

  async improve(onRound: (round: Round) => void): Promise<Outcome> {
    const record = (round: Omit<Round, 'number'>): void => {
      const numbered = { number: this.rounds.length, ...round };
      this.rounds.push(numbered);
      onRound(numbered);
    };
    const start = await this.measureOriginal();
    record({ descriptions: start.descriptions, score: scoreOf(start) });
    if (isFlawless(start)) return { kind: 'nothing-to-fix' };

    let [latest, best] = [start, start];
    for (let isSettled = false; !isSettled && this.rounds.length <= MAX_ROUNDS;) {
      const { descriptions, measured, ...attempt } = await this.attempt(latest);
      const isLeading = measured !== undefined && isBetter(measured, best, start);
      const rejection = isLeading
        ? (harmToOwn(measured, start) ?? (await this.trial.harmToRivals(descriptions)))
        : attempt.rejection;
      record({ descriptions, score: measured && scoreOf(measured), rejection });
      if (!measured || rejection) continue;
      latest = measured;
      if (isLeading) best = measured;
      isSettled = isFlawless(latest);
    }
    return best === start ? { kind: 'nothing-better' } : this.proposal(start, best);
  }

  /** A case that cannot be measured now is left out for good, or any rewrite would seem to fix it. */
  private async measureOriginal(): Promise<Measurement> {
    const tooFew = l10n.t(
      'There are too few routing cases to tell whether a rewrite is better. Draft tests first.',
    );
    if (this.cases.heldOut.length < MIN_HELD_OUT) throw new UserError(tooFew);
    const all = await this.measure(this.trial.original);
    const errors = errorsIn(all);
    const isMeasured = ({ id }: { id: string }): boolean => !errors.some((error) => error.case.id === id);
    const measured = (run: TestRun): TestRun => ({
      ...run,
      results: run.results.filter((one) => isMeasured(one.case)),
    });
    const kept = (cases: readonly RoutingCase[]): RoutingCase[] => cases.filter(isMeasured);
    if (kept(this.cases.heldOut).length < MIN_HELD_OUT) throw new UserError(errors[0]?.message ?? tooFew);
    this.cases = { training: kept(this.cases.training), heldOut: kept(this.cases.heldOut) };
    return { ...all, training: measured(all.training), heldOut: measured(all.heldOut) };
  }

  private async attempt(
    latest: Measurement,
  ): Promise<{ descriptions: readonly string[]; measured?: Measurement; rejection?: string }> {
    const { background, cases, rounds, trial } = this;
    const failures = latest.training.results.filter(isRouted).filter(({ status }) => status === 'failed');
    const lesson = { background, split: cases, rounds, failures, descriptions: latest.descriptions };
    let descriptions: string[];
    try {
      descriptions = await rewrite(this.options.model, lesson, this.options.signal);
    } catch (error) {
      if (error instanceof ModelError && error.kind === 'malformed')
        return { descriptions: [], rejection: error.message };
      throw error;
    }
    trial.whatIf.wear(descriptions);
    // Measuring one text twice would only give chance a second try.
    const isRepeat = rounds.some((round) => round.descriptions.join('\n') === descriptions.join('\n'));
    const rejection = isRepeat ? l10n.t('It was tried already.') : trial.whatIf.objection();
    if (rejection) return { descriptions, rejection };
    const measured = await this.measure(descriptions);
    const [error] = errorsIn(measured);
    return error ? { descriptions, rejection: describeUnmeasured(error) } : { descriptions, measured };
  }

  private async measure(descriptions: readonly string[]): Promise<Measurement> {
    const training = await this.trial.run(descriptions, this.cases.training);
    const heldOut = await this.trial.run(descriptions, this.cases.heldOut);
    return {
      round: this.rounds.length,
      descriptions,
      training,
      heldOut,
      overlaps: this.trial.whatIf.overlaps,
    };
  }

  private proposal(start: Measurement, best: Measurement): Outcome {
    const passed = compareRuns('', start.heldOut, best.heldOut).metrics.find(({ name }) => name === 'passed');
    return {
      kind: 'better',
      round: best.round,
      rewrites: this.skills.map(({ file, name, description }, position) => ({
        file,
        name,
        before: description,
        after: best.descriptions[position] ?? description,
      })),
      before: scoreOf(start),
      after: scoreOf(best),
      isNoise: passed?.isNoise ?? false,
      rivalCases: this.trial.rivalCaseCount,
    };
  }
}

function errorsIn({ training, heldOut }: Measurement): TestRun['results'] {
  return [...training.results, ...heldOut.results].filter(({ status }) => status === 'errored');
}

function textsIn({ skills, rivals }: Background): string {
  return [...skills, ...rivals].flatMap((shown) => Object.values<string>({ ...shown })).join('\n');
}
