import * as l10n from '@vscode/l10n';
import { plural } from '../base/labels';
import { compareRuns } from '../testing/compare/compare';
import type { Engines } from '../engines/engines';
import type { Chat } from '../engines/models/chat';
import { ModelError } from '../engines/models/errors';
import type { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import type { RoutingCase } from '../skill/tests/case';
import { isRouted } from '../testing/metrics';
import { setupOf, type RunOptions } from '../testing/options';
import { isDecided, type TestRun } from '../testing/result';
import { UserError } from '../base/faults';
import { ownRegression, isBetter, hasNothingToFix, scoreOf, type Measurement } from './measurement';
import type { Improvement, Plan, Rejection, RivalCheck, Round } from './improvement';
import { promptContextOf, rewrite, type PromptContext } from './rewrite';
import { split, type Split } from './split';
import { routingCasesOf, DescriptionTester, unmeasuredBy } from './description-tester';

const MAX_ROUNDS = 5;
const MIN_HELD_OUT = 4;

/** The best rewrite so far. */
interface BestRewrite {
  readonly measured: Measurement;
  readonly rivals: RivalCheck;
}

/** Rewrites one skill's description, or both sides of an overlap together, and measures each rewrite. */
export class Improver {
  private readonly context: PromptContext;
  private readonly tester: DescriptionTester;
  private readonly rounds: Round[] = [];
  private readonly unmeasured: string[] = [];
  private cases: Split;

  constructor(
    private readonly registry: Registry,
    private readonly skills: readonly Skill[],
    private readonly options: RunOptions & { readonly engines: Engines & { readonly chat: Chat } },
  ) {
    this.context = promptContextOf(registry, skills);
    this.tester = new DescriptionTester(registry, skills, options);
    this.cases = split(routingCasesOf(registry, skills), textsIn(this.context));
  }

  get plan(): Plan {
    const [training, heldOut] = [this.cases.training.length, this.cases.heldOut.length];
    const setup = setupOf(this.registry, this.options);
    const perCase =
      setup.runs *
      this.options.engines.router.countRequests(this.registry, { ...setup, skipArguments: true });
    const perRound = (training + heldOut + this.tester.rivalCaseCount) * perCase;
    return {
      skills: this.skills.map(({ name }) => name),
      training,
      heldOut,
      minHeldOut: MIN_HELD_OUT,
      maxRounds: MAX_ROUNDS,
      maxRequests: perRound * (MAX_ROUNDS + 1) + MAX_ROUNDS,
    };
  }

  async improve(onRound: (round: Round) => void): Promise<Improvement> {
    const record = (round: Omit<Round, 'number'>): void => {
      const numbered = { number: this.rounds.length, ...round };
      this.rounds.push(numbered);
      onRound(numbered);
    };
    const start = await this.measureOriginal();
    record({ descriptions: start.descriptions, score: scoreOf(start) });
    if (hasNothingToFix(start)) return { kind: 'nothing-to-fix', unmeasured: this.unmeasured };

    let latest = start;
    let best: BestRewrite | undefined;
    let beingChecked: Measurement | undefined;
    try {
      while (!hasNothingToFix(latest) && this.rounds.length <= MAX_ROUNDS) {
        const { measured, ...attempt } = await this.attempt(latest);
        const isBest = measured && isBetter(measured, best?.measured ?? start, start);
        beingChecked = isBest ? measured : undefined;
        const check = isBest ? await this.checkRegressions(measured, start) : undefined;
        beingChecked = undefined;
        const isRejected = check && 'rejection' in check;
        record({ ...attempt, score: measured && scoreOf(measured), ...(isRejected && check) });
        if (!measured || isRejected) continue;
        latest = measured;
        if (check) best = { measured, rivals: check };
      }
    } catch (error) {
      // What was measured before the cancel or the failure still holds.
      best ??= beingChecked && { measured: beingChecked, rivals: this.tester.unchecked };
      if (!best) throw error;
      if (this.options.signal?.aborted)
        this.unmeasured.push(l10n.t('The rounds were cancelled. This is the best rewrite so far.'));
      else if (error instanceof UserError)
        this.unmeasured.push(l10n.t('The rounds ended early. {0}', error.message));
      else throw error;
    }
    const lost = this.rounds.filter(({ isUnmeasured }) => isUnmeasured).length;
    if (lost > 0)
      this.unmeasured.push(l10n.t('{0} of the rounds could not be measured. Try again later.', lost));
    return best ? this.proposal(start, best) : { kind: 'nothing-better', unmeasured: this.unmeasured };
  }

  private async checkRegressions(measured: Measurement, start: Measurement): Promise<RivalCheck | Rejection> {
    const rejection = ownRegression(measured, start);
    return rejection ? { rejection } : this.tester.checkRivals(measured.descriptions);
  }

  /** A case that cannot be measured now is left out of every round; otherwise any rewrite would seem to fix it. */
  private async measureOriginal(): Promise<Measurement> {
    const tooFew = l10n.t(
      'There are too few routing cases to tell whether a rewrite is better. Draft tests first.',
    );
    if (this.cases.heldOut.length < MIN_HELD_OUT) throw new UserError(tooFew);
    const unreachable = this.tester.whyUnreachable();
    if (unreachable) throw new UserError(l10n.t('No rewrite would help. {0}', unreachable));
    const all = await this.measure(this.tester.original);
    const errors = errorsIn(all);
    const [error] = errors;
    if (!error) return all;
    const measured = (run: TestRun): TestRun => ({ ...run, results: run.results.filter(isDecided) });
    const kept = (cases: readonly RoutingCase[]): RoutingCase[] =>
      cases.filter(({ id }) => !errors.some((result) => result.case.id === id));
    const start = { ...all, training: measured(all.training), heldOut: measured(all.heldOut) };
    const cases = { training: kept(this.cases.training), heldOut: kept(this.cases.heldOut) };
    // The failures to learn from may be among the cases left out.
    const seemsFixed = hasNothingToFix(start) && cases.training.length < this.cases.training.length;
    if (cases.heldOut.length < MIN_HELD_OUT || cases.training.length === 0 || seemsFixed)
      throw new UserError(error.message);
    this.cases = cases;
    this.unmeasured.push(
      l10n.t(
        'The figures leave out {0} that could not be measured. {1}',
        plural.cases(errors.length),
        error.message,
      ),
    );
    return start;
  }

  private async attempt(
    latest: Measurement,
  ): Promise<{ descriptions: readonly string[]; measured?: Measurement } & Partial<Rejection>> {
    const { context, cases, rounds, tester } = this;
    const failures = latest.training.results.filter(isRouted).filter(({ status }) => status === 'failed');
    const input = { context, split: cases, rounds, failures, descriptions: latest.descriptions };
    let descriptions: string[];
    try {
      descriptions = await rewrite(this.options.engines.chat, input, this.options.signal);
    } catch (error) {
      if (error instanceof ModelError && (error.kind === 'malformed' || error.kind === 'cut-off'))
        return { descriptions: [], rejection: error.message, isUnmeasured: true };
      throw error;
    }
    tester.scratch.setDescriptions(descriptions);
    // Measuring one text twice could only improve its score by chance.
    const isRepeat = rounds.some(
      (round) => !round.isUnmeasured && round.descriptions.join('\n') === descriptions.join('\n'),
    );
    const rejection = isRepeat ? l10n.t('It was tried already.') : tester.scratch.whyUnusable();
    if (rejection) return { descriptions, rejection };
    const measured = await this.measure(descriptions);
    const [error] = errorsIn(measured);
    return error ? { descriptions, ...unmeasuredBy(error) } : { descriptions, measured };
  }

  private async measure(descriptions: readonly string[]): Promise<Measurement> {
    const training = await this.tester.run(descriptions, this.cases.training);
    const heldOut = await this.tester.run(descriptions, this.cases.heldOut);
    const { overlaps } = this.tester.scratch;
    return { round: this.rounds.length, descriptions, training, heldOut, overlaps };
  }

  private proposal(start: Measurement, { measured: best, rivals }: BestRewrite): Improvement {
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
      ...rivals,
      unmeasured: [...rivals.unmeasured, ...this.unmeasured],
    };
  }
}

function errorsIn({ training, heldOut }: Measurement): TestRun['results'] {
  return [...training.results, ...heldOut.results].filter((result) => !isDecided(result));
}

function textsIn({ skills, rivals }: PromptContext): string {
  return [...skills, ...rivals].flatMap((shown) => Object.values<string>({ ...shown })).join('\n');
}
