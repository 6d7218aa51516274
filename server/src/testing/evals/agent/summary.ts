import { groupBy } from '../../../base/group-by';
import { sumOf } from '../../../base/statistics';
import { beyondNoise } from '../../compare/noise';
import { isDecided, type CaseResult, type RunCount, type Trial } from '../../result';

/** The graded runs of one agent, with or without the skill. */
export interface ArmSummary {
  readonly runs: number;
  readonly passed: number;
  readonly loaded: number;
  /** These two are means of one run. */
  readonly durationMs: number;
  readonly tokens: number;
}

export interface AgentSummary {
  readonly skill: string;
  readonly agent: string;
  readonly withSkill: ArmSummary;
  readonly withoutSkill?: ArmSummary;
  /** The difference in pass rate, over the cases that ran both ways. */
  readonly gain?: number;
  readonly isBeyondNoise?: boolean;
}

/** One for each skill and agent. Runs that could not be graded count nowhere. */
export function agentSummariesOf(results: readonly CaseResult[]): AgentSummary[] {
  const groups = [...groupBy(results, (result) => result.case.skill)].flatMap(([skill, own]) => {
    const cases = own.map(({ trace }) => (trace.trials ?? []).filter(isDecided));
    const agents = new Set(cases.flat().flatMap(({ agent, withSkill }) => (withSkill ? agent : [])));
    return [...agents].map((agent) => {
      const arms = cases.map((trials) => ({
        after: trials.filter((trial) => trial.agent === agent && trial.withSkill),
        before: trials.filter((trial) => trial.agent === agent && !trial.withSkill),
      }));
      return {
        skill,
        agent,
        arms,
        paired: arms.filter(({ before, after }) => before.length > 0 && after.length > 0),
      };
    });
  });
  const verdicts = beyondNoise(
    groups.map(({ paired }) =>
      paired.map(({ before, after }) => ({ before: countOf(before), after: countOf(after) })),
    ),
  );
  return groups.map(({ skill, agent, arms, paired }, position) => {
    const summary = { skill, agent, withSkill: armOf(arms.flatMap(({ after }) => after)) };
    if (paired.length === 0) return summary;
    const [withSkill, withoutSkill] = [
      armOf(paired.flatMap(({ after }) => after)),
      armOf(paired.flatMap(({ before }) => before)),
    ];
    const gain = withSkill.passed / withSkill.runs - withoutSkill.passed / withoutSkill.runs;
    // A skill that no run loaded cannot have caused the difference.
    return { ...summary, withoutSkill, gain, isBeyondNoise: withSkill.loaded > 0 && verdicts[position] };
  });
}

function countOf(trials: readonly Trial[]): RunCount {
  return { right: trials.filter(({ status }) => status === 'passed').length, runs: trials.length };
}

function armOf(trials: readonly Trial[]): ArmSummary {
  const { right: passed, runs } = countOf(trials);
  const mean = (amountOf: (trial: Trial) => number): number => Math.round(sumOf(trials, amountOf) / runs);
  return {
    runs,
    passed,
    loaded: trials.filter(({ isLoaded }) => isLoaded).length,
    durationMs: mean(({ durationMs }) => durationMs),
    tokens: mean(({ inputTokens = 0, outputTokens = 0 }) => inputTokens + outputTokens),
  };
}
