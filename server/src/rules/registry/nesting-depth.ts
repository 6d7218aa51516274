import * as l10n from '@vscode/l10n';
import { forecastSkill, skillPlus, skillWith } from '../example';
import type { Rule } from '../rule';
import { dependencyGraph } from './dependency-graph';
import { shortList } from '../consequence';

const MAX_NAMED = 12;
const chain = {
  'skilldesk.yaml': 'limits:\n  workflowDepth: 1\n',
  ...skillPlus('dependencies: ["skill:get-forecast"]'),
  ...skillWith(['name: find-city', 'description: Finds a city. Use when a place is named.'], '', 'find-city'),
};

export const nestingDepth: Rule = {
  id: 'nesting-depth',
  severity: 'warning',
  summary: 'Skills call one another more than 10 levels deep.',
  explanation: `A long chain is slow and hard to follow, and an agent may refuse it as runaway recursion. The finding is on
the outermost skill only. The limit is \`limits.workflowDepth\`, lowered in this example.`,
  examples: [
    {
      bad: { ...chain, ...forecastSkill('dependencies: ["skill:find-city"]') },
      good: { ...chain, ...forecastSkill() },
    },
  ],
  *checkAmongOthers({ skill, registry, config }) {
    if (skill.needs.length === 0) return;
    const { depths, needed } = dependencyGraph(registry);
    const { levels = 0, edge } = depths.get(skill) ?? {};
    if (!edge || levels <= config.limits.workflowDepth || needed.has(skill)) return;
    const names = [skill.name];
    for (let step = depths.get(skill)?.edge; step; step = depths.get(step.to)?.edge) names.push(step.to.name);
    yield {
      ...edge.mention,
      message: l10n.t(
        'Skills are nested {0} levels deep from here, over the limit of {1}, so an agent may refuse the call: {2}. Flatten the chain.',
        levels,
        config.limits.workflowDepth,
        shortList(names, MAX_NAMED, ' → '),
      ),
    };
  },
};
