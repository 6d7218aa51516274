import * as l10n from '@vscode/l10n';
import { skillDescribed, skillPlus } from '../example';
import type { Rule } from '../rule';
import { isWorthAdvice, placeInDescription } from './text';

const PLACEHOLDER =
  /^\W?(?:TODO|TBD|FIXME)(?::|\W*$)|^(?:replace (?:this )?with|your description|description (?:goes )?here|lorem ipsum|待补充|待填写)/i;
const FILLER_WORDS = new Set(
  `a all an and any anything are as asked asks assist assistant assists be can different do does for general handle
  handles help helper helpful helps i in is it kinds many misc miscellaneous my necessary need needed needs of or other
  process processes provides purpose related relevant skill some something stuff task tasks that the thing things this to
  tool tools use used useful user utilities utility various wants when whenever with work works you your`.split(
    /\s+/,
  ),
);
const CHINESE_FILLER =
  /帮助|用户|处理|各种|各类|一些|相关|任务|事情|问题|工具|技能|助手|通用|有用|实用|一个|这个|需要|使用|可以|进行|完成|[的时当是和]/g;
const MIN_CONTENT_WORDS = 2;
const IMPLEMENTATION =
  /\b(?:implemented (?:in|with|using|as|by)|internally (?:uses|calls)|under the hood|is written in|(?:an?|this) (?:python|node(?:\.js)?|bash|shell) (?:script|module|class|function|wrapper) (?:that|which|using|around))\b|(?:基于|使用|采用|通过|用)[ \w.+、和-]{2,40}(?:库|框架|模块)?(?:实现|编写|封装)(?:[的，。]|$)|(?:内部|底层)(?:使用|调用|采用)/i;

export const vagueDescription: Rule = {
  id: 'vague-description',
  severity: 'info',
  summary: 'A description is a placeholder, says next to nothing, or is about the implementation.',
  explanation: `A model matches the user's request against the description. "Helps with documents" fits too much, and
"implemented in Python" matches nothing that a user would say. Name the task, its objects, and the words that users use.`,
  examples: [
    { bad: skillDescribed('Helps with various tasks. Use when needed.'), good: skillPlus() },
    {
      bad: skillDescribed('A Python script that loops over a table of items. Use when packing.'),
      good: skillPlus(),
    },
  ],
  *check({ skill }) {
    const { description } = skill;
    const aboutCode = IMPLEMENTATION.exec(description);
    const isVague = PLACEHOLDER.test(description) || (skill.usage.length === 0 && saysLittle(description));
    if ((!isVague && !aboutCode) || !isWorthAdvice(skill)) return;
    const [start, end] =
      !isVague && aboutCode ? [aboutCode.index, aboutCode.index + aboutCode[0].length] : [0];
    yield {
      ...placeInDescription(skill, start, end),
      message: isVague
        ? l10n.t(
            'The description is too vague for a model to match requests against. Name the task and what it works on.',
          )
        : l10n.t(
            'This says how the skill is built, which no request mentions. Say what it does for the user instead.',
          ),
    };
  },
};

function saysLittle(description: string): boolean {
  if (description.length > 120) return false;
  // Two Chinese characters make about one word.
  const words =
    description
      .toLowerCase()
      .replace(CHINESE_FILLER, ' ')
      .match(/[a-z0-9]+|\p{L}{1,2}/gu) ?? [];
  return new Set(words.filter((word) => !FILLER_WORDS.has(word))).size < MIN_CONTENT_WORDS;
}
