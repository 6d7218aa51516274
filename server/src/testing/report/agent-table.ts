import * as l10n from '@vscode/l10n';
import { duration, percent } from '../../base/labels';
import type { AgentSummary, ArmSummary } from '../evals/agent/summary';
import type { Trial } from '../result';

/** The headings, then a row for each skill and agent. A cell with two values has the one without the skill second. */
export function agentTable(summaries: readonly AgentSummary[]): string[][] {
  const rows = summaries.map((summary) => {
    const { skill, agent, withSkill, withoutSkill } = summary;
    const both = (cell: (arm: ArmSummary) => string): string =>
      withoutSkill ? l10n.t('{0} vs {1}', cell(withSkill), cell(withoutSkill)) : cell(withSkill);
    return [
      skill,
      agent,
      both(({ passed, runs }) => `${percent(passed / runs)} (${passed}/${runs})`),
      `${withSkill.loaded}/${withSkill.runs}`,
      both(({ durationMs }) => duration(durationMs)),
      both(({ tokens }) => (tokens > 0 ? tokens.toLocaleString('en') : '–')),
      describeGain(summary),
    ];
  });
  const isCompared = summaries.some(({ withoutSkill }) => withoutSkill);
  const headings = [
    l10n.t('Skill'),
    l10n.t('Agent'),
    isCompared ? l10n.t('Passed, with vs without') : l10n.t('Passed'),
    l10n.t('Skill loaded'),
    l10n.t('Time per run'),
    l10n.t('Tokens per run'),
    l10n.t('Gain'),
  ];
  return [headings, ...rows].map((row) => (isCompared ? row : row.slice(0, -1)));
}

function describeGain({ gain, isBeyondNoise }: AgentSummary): string {
  if (gain === undefined) return '';
  const points = `${gain > 0 ? '+' : ''}${Math.round(gain * 100)}`;
  return isBeyondNoise
    ? l10n.t('{0} points, more than chance', points)
    : l10n.t('{0} points, could be chance', points);
}

export function titleOfTrial({ agent, withSkill, run }: Trial): string {
  return withSkill
    ? l10n.t('{0}, run {1}', agent, run)
    : l10n.t('{0}, run {1} without the skill', agent, run);
}

export function describeTrial({
  withSkill,
  isLoaded,
  durationMs,
  inputTokens = 0,
  outputTokens = 0,
}: Trial): string {
  return [
    withSkill && (isLoaded ? l10n.t('skill loaded') : l10n.t('skill not loaded')),
    duration(durationMs),
    inputTokens + outputTokens > 0 && l10n.t('{0} tokens in, {1} out', inputTokens, outputTokens),
  ]
    .filter(Boolean)
    .join(' · ');
}
