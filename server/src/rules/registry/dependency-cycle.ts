import * as l10n from '@vscode/l10n';
import { forecastSkill, skillPlus } from '../example';
import type { Rule } from '../rule';
import { dependencyGraph } from './dependency-graph';

const needsForecast = skillPlus('dependencies: ["skill:get-forecast"]');

export const dependencyCycle: Rule = {
  id: 'dependency-cycle',
  severity: 'error',
  summary: 'Skills need one another in a circle.',
  explanation: `None of the skills in a cycle can be loaded first, and workflows that call one another never end. Dependencies
and workflow steps both count. Each cycle is reported once, with its path, and links to every other step of it.`,
  examples: [
    {
      bad: { ...needsForecast, ...forecastSkill('dependencies: ["skill:pack-list"]') },
      good: { ...needsForecast, ...forecastSkill() },
    },
  ],
  *checkAmongOthers({ skill, registry }) {
    if (skill.needs.length === 0) return;
    for (const cycle of dependencyGraph(registry).cycles.get(skill) ?? []) {
      const [first, ...others] = cycle;
      if (!first) continue;
      const path = [skill.name, ...cycle.map(({ to }) => to.name)].join(' → ');
      yield {
        ...first.mention,
        message: l10n.t(
          'These skills need one another in a cycle, so none can run: {0}. Remove one of the links.',
          path,
        ),
        related: others.map(({ from, to, mention }) => ({
          ...mention,
          message: l10n.t('{0} needs {1}', from.name, to.name),
        })),
      };
    }
  },
};
