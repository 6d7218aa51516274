import * as l10n from '@vscode/l10n';
import { forecastSkill, skillPlus } from '../example';
import { derivedFrom } from '../../project/derived';
import { calleesOf } from '../../skill/policy';
import { hasPolicy } from '../contract/invalid-policy';
import type { Rule } from '../rule';
import { unknownWord } from '../spelling';

export const missingSkill: Rule = {
  id: 'missing-skill',
  severity: 'error',
  summary: 'A dependency, a workflow step or a fallback names a skill that does not exist.',
  explanation: `A skill that needs another cannot run without it, and routing leaves it out. Checked are \`skill:\` entries
in \`dependencies\`, the steps of \`workflow.yaml\`, and \`fallback\`. Needing a skill that has \`enabled: false\` is not reported, as that
only keeps it out of routing.`,
  examples: [
    {
      bad: { ...forecastSkill(), ...skillPlus('dependencies: ["skill:get-forcast"]') },
      good: { ...forecastSkill(), ...skillPlus('dependencies: ["skill:get-forecast"]') },
    },
  ],
  checkAmongOthers: ({ skill, registry, hosts }) =>
    (hasPolicy({ skill, hosts }) ? calleesOf(skill) : skill.needs)
      .filter(({ text }) => registry.named(text).length === 0)
      .map(({ source, span, text }) =>
        unknownWord({ source, span }, text, namesIn(registry), {
          wrong: skill.needs.some((needed) => needed.text === text)
            ? l10n.t('No skill is named "{0}", so this skill cannot run.', text)
            : l10n.t('No skill is named "{0}", so nothing takes over when this skill fails.', text),
          remedy: l10n.t('Add that skill, or correct the name.'),
        }),
      ),
};

const namesIn = derivedFrom('skills', ({ skills }) => skills.map(({ name }) => name));
