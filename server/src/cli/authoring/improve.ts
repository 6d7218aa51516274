import { skillMeant } from '../../api/named-skill';
import { applyRewrites, openImprover } from '../../api/tuning';
import type { HostId, Improvement, ImprovementPlan, Round, Score, Strategy } from '../../api/types';
import { UserError } from '../../base/faults';
import { whyNoRewrite } from '../../base/labels';
import { mapFile } from '../../base/paths';
import { chatEnginesFrom, type ModelOptions } from '../model-options';
import { displayPath } from '../selection';
import { counted, EXIT, print, printable, printError } from '../terminal';
import { proposalText, propose, selectAround } from './proposal';

export interface ImproveFlags extends ModelOptions {
  readonly with?: string;
  readonly write?: boolean;
  readonly plan?: boolean;
  readonly host?: HostId;
  readonly strategy: Strategy;
  readonly runs: number;
  readonly cache: boolean;
  readonly format: 'text' | 'json';
}

/** Gives the exit code. Progress goes to standard error. */
export async function runImprove(
  first: string,
  paths: readonly string[],
  flags: ImproveFlags,
): Promise<number> {
  const written = flags.with === undefined ? [first] : [first, flags.with];
  const project = selectAround(written, paths);
  const skills = written.map((each) => skillMeant(project, each, process.cwd()));
  if (skills[0] === skills[1])
    throw new UserError('--with names the same skill. Name the one that it overlaps with.');
  const engines = await chatEnginesFrom(flags, 'Improving a description');
  const { host, strategy, runs, format } = flags;
  const cache = flags.cache ? 'use' : 'bypass';
  const improver = await openImprover(project, skills, { engines, host, strategy, runs, cache });
  const { plan } = improver;
  const model = engines.chat.name;
  if (plan.heldOut < plan.minHeldOut)
    throw new UserError(
      `There are too few routing cases to tell whether a rewrite is better: ${plan.training + plan.heldOut}. Write about 20, or run "skilldesk draft ${first} --write".`,
    );
  if (flags.plan) {
    print(format === 'json' ? JSON.stringify({ model, plan }, null, 2) : describePlan(plan, model));
    return EXIT.passed;
  }

  printError(describePlan(plan, model));
  const rounds: Round[] = [];
  const outcome = await improver.improve((round) => {
    rounds.push(round);
    printError(describeRound(round));
  });
  const rewrites = outcome.kind === 'better' ? outcome.rewrites : [];
  propose(applyRewrites(project, rewrites), skills, flags.write, (proposal) =>
    format === 'json'
      ? JSON.stringify(
          { model, plan, ...outcome, rewrites: mapFile(rewrites, displayPath), rounds, ...proposal },
          null,
          2,
        )
      : proposalText(proposal, [...outcomeLines(outcome), ...outcome.unmeasured], flags.write),
  );
  if (outcome.kind === 'better') return EXIT.passed;
  if (outcome.unmeasured.length > 0) return EXIT.errored;
  return outcome.kind === 'nothing-better' || rounds.some(hasHeldOutFailure) ? EXIT.failed : EXIT.passed;
}

function hasHeldOutFailure({ score }: Round): boolean {
  return !!score && score.heldOut.passed < score.heldOut.total;
}

function describePlan({ training, heldOut, maxRounds, maxRequests }: ImprovementPlan, model: string): string {
  return `${printable(model)} learns from ${counted(training, 'training case')}, for up to ${maxRounds} rounds. ${heldOut} held-out cases, which it does not learn from, choose the best rewrite. This takes up to ${maxRequests} requests.`;
}

function describeRound({ number, score, rejection }: Round): string {
  const parts = [score && describeScore(score), rejection && `Rejected: ${rejection}`].filter(Boolean);
  return printable(`${number === 0 ? 'Before' : `Round ${number}`}: ${parts.join(' ')}`);
}

function describeScore({ heldOut, training, overlaps }: Score): string {
  return `${heldOut.passed} of ${heldOut.total} held-out cases and ${training.passed} of ${training.total} training cases pass; ${counted(overlaps, 'overlap')}.`;
}

function outcomeLines(outcome: Improvement): string[] {
  if (outcome.kind !== 'better') return [whyNoRewrite(outcome)];
  const { before, after, isNoise, rivalCases, uncheckedRivalCases } = outcome;
  const others = rivalCases + uncheckedRivalCases;
  return [
    `Before: ${describeScore(before)}`,
    `After:  ${describeScore(after)}`,
    ...(isNoise ? ['A gain this small could be chance. More cases, or a higher --runs, would tell.'] : []),
    others === 0
      ? 'No other skill has routing cases, so harm to them could not be checked.'
      : `Checked ${rivalCases} of the other skills' ${counted(others, 'routing case')}${rivalCases > 0 ? ', and none of those got worse' : ''}.`,
  ];
}
