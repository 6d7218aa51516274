import * as l10n from '@vscode/l10n';
import { hostThat } from '../../hosts/profiles';
import { toolRulesIn } from '../../skill/contents/tool-rules';
import { mentionIn } from '../../skill/fields';
import { lineNear } from '../body/surroundings';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { valuePlace } from '../places';
import type { Rule } from '../rule';

const BODY = 'Ask for the dates with AskUserQuestion.';
const NEGATION = /\b(not?|never|cannot|without|unavailable)\b|n['’]t|[不无勿]/i;

export const forkAsksUser: Rule = {
  id: 'fork-asks-user',
  severity: 'warning',
  summary: 'A skill with `context: fork` uses the tool that asks the user.',
  explanation: `A forked skill runs as a subagent, which cannot put a question to the user. The model then guesses the
answer or gives up. Run the skill in the conversation, or take the answers as arguments.`,
  examples: [
    {
      bad: skillWith([NAME, DESCRIPTION, 'context: fork'], BODY),
      good: skillWith([NAME, DESCRIPTION], BODY),
    },
  ],
  *check({ skill, hosts }) {
    const { markdown, fields } = skill;
    const tool =
      mentionIn(fields.get('context'))?.text === 'fork' &&
      hostThat('questionTool', hosts)?.quirks?.questionTool;
    if (!tool || !markdown) return;
    const { text } = markdown.source;
    const at = text.indexOf(tool, markdown.bodyStart);
    const line = lineNear(text, Math.max(at, 0));
    const isUsed =
      at < 0
        ? toolRulesIn(fields.get('allowed-tools')).some((rule) => rule.tool === tool)
        : !NEGATION.test(text.slice(line.start, line.end).replace(/\bif\b[^,]*/gi, ''));
    if (!isUsed) return;
    yield {
      ...valuePlace(skill, 'context'),
      message: l10n.t(
        'A forked skill runs as a subagent, which has no {0}, so the user is never asked. Remove "context: fork", or take the answers as arguments.',
        tool,
      ),
    };
  },
};
