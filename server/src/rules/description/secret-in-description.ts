import * as l10n from '@vscode/l10n';
import { skillDescribed, skillPlus } from '../example';
import type { Rule } from '../rule';
import { placeInDescription } from './text';

const SECRET = new RegExp(
  [
    String.raw`\b(?:sk|rk)[-_][\w-]{20,200}`,
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza|hf_|npm_)[\w-]{20,200}`,
    String.raw`\b(?:AKIA|ASIA|LTAI|AKID)[A-Za-z0-9]{12,40}`,
    String.raw`\beyJ[\w-]{10,500}\.[\w-]{10,2000}\.[\w-]{10,1000}`,
    String.raw`(?<=(?:[Kk]ey|KEY|[Tt]oken|TOKEN|[Ss]ecret|SECRET|[Pp]assword|PASSWORD|密钥|密码|令牌) ?[:=：] ?["']?|Bearer )[\w+/!@#%-]{12,200}`,
    String.raw`(?<=://[\w.-]{1,40}:)[^\s/@]{6,100}(?=@)`,
  ].join('|'),
  'g',
);
const PLACEHOLDER = /your|example|xxxx|\.\.\.|[<{$]/i;

export const secretInDescription: Rule = {
  id: 'secret-in-description',
  severity: 'warning',
  summary: 'A description holds what looks like a key, a token or a password.',
  explanation: `The description goes to the model's provider with every request, and to everyone who installs the skill.
Revoke the secret, and have the skill read it from the environment. The message never repeats it.`,
  examples: [
    {
      bad: skillDescribed('Use when packing. Signs in with password=Tr4vel9Lugg4ge7.'),
      good: skillPlus(),
    },
  ],
  *check({ skill }) {
    if (!/\d/.test(skill.description)) return;
    for (const { 0: secret, index } of skill.description.matchAll(SECRET)) {
      if (!looksRandom(secret)) continue;
      yield {
        ...placeInDescription(skill, index, index + secret.length),
        message: l10n.t(
          'This looks like a secret, and the description is sent to the model with every request. Remove it and revoke it.',
        ),
      };
    }
  },
};

/** Names such as `sk-learn-pipeline-builder` have no long run of mixed letters and digits. */
function looksRandom(text: string): boolean {
  const runs = text.match(/[A-Za-z0-9!@#%+]{6,}/g) ?? [];
  return !PLACEHOLDER.test(text) && runs.some((run) => /\d/.test(run) && /[a-z]/i.test(run));
}
