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
  /帮助|用户|处理|各种|各类|一些|相关|任务|事情|问题|工具|技能|助手|通用|有用|实用|一个|这个|需要|使用|可以|进行|完成|一款|提供|支持|实现|满足|能够|功能|能力|服务|需求|场景|工作|业务|業務|平台|所有|任何|适用于?|[的地时当是和与且为您你]/g;
// Praise that fits any skill.
const BUZZWORDS = new RegExp(
  [
    '全方位|一站式|一体化|全流程|全链路|多功能|端到端|高质量|高性能|智能化?|自动化|数字化|解决方案|生产力|竞争力|最佳实践|降本增效',
    '强大|高效|便捷|快捷|快速|轻松|专业|全面|全能|万能|先进|领先|卓越|优质|极致|完美|顶级|超级|终极|精准|灵活|可靠|稳定|易用|好用|创新|革命性|颠覆性?|无缝|深度',
    '赋能|助力|打造|提升|提高|优化|驱动|引领|效率|效能|体验|价值|闭环|抓手|生态|协同|神器|利器',
    '业界|一流|企业级|新一代|下一代|转型|沉淀|方法论|底层逻辑|组合拳|颗粒度|智慧化',
    // Traditional characters.
    '賦能|閉環|強大|專業|萬能|領先|優質|極致|創新|無縫|體驗|價值|生態|協同|優化|驅動|解決方案|一體化|自動化|數位化|企業級',
    String.raw`\b(?:all-in-one|one-stop|cutting-edge|state-of-the-art|next-gen\w*|world-class|ai-powered|end-to-end|powerful|intelligent(?:ly)?|smart|advanced|comprehensive|ultimate|robust|versatile|innovative|seamless(?:ly)?|effortless(?:ly)?|efficien\w+|boosts?|empowers?|supercharges?|streamlines?|productivity|solutions?)\b`,
  ].join('|'),
  'g',
);
const MIN_CONTENT_WORDS = 2;
/** With this many buzzwords to each other word, the others are only what joins them. */
const BUZZWORDS_PER_WORD = 4;
const IMPLEMENTATION =
  /\b(?:implemented (?:in|with|using|as|by)|internally (?:uses|calls)|under the hood|is written in|(?:an?|this) (?:python|node(?:\.js)?|bash|shell) (?:script|module|class|function|wrapper) (?:that|which|using|around))\b|(?:基于|使用|采用|通过|用)[ \w.+、和-]{2,40}(?:库|框架|模块)?(?:实现|编写|封装)(?:[的，。]|$)|(?:内部|底层)(?:使用|调用|采用)/i;

export const vagueDescription: Rule = {
  id: 'vague-description',
  severity: 'info',
  summary: 'A description is a placeholder, says next to nothing, or is about the implementation.',
  explanation: `A model matches the user's request against the description. "Helps with documents" fits too much, and
"implemented in Python" matches nothing that a user would say. Name the task, its objects, and the words that users use.
Buzzwords such as "powerful" and "一站式" count for nothing. A placeholder such as "TODO" is a warning.`,
  examples: [
    { bad: skillDescribed('Helps with various tasks. Use when needed.'), good: skillPlus() },
    {
      bad: skillDescribed('A Python script that loops over a table of items. Use when packing.'),
      good: skillPlus(),
    },
  ],
  *check({ skill }) {
    const { description } = skill;
    if (PLACEHOLDER.test(description) && isWorthAdvice(skill)) {
      const message = l10n.t(
        'The description is a placeholder, so a model cannot tell when to use the skill. Say what it does and when to use it.',
      );
      yield { ...placeInDescription(skill, 0), message, severity: 'warning' };
      return;
    }
    const aboutCode = IMPLEMENTATION.exec(description);
    const isVague = skill.usage.length === 0 && saysLittle(description);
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
  const betweenBuzzwords = description.toLowerCase().split(BUZZWORDS);
  // Two Chinese characters make about one word.
  const words =
    betweenBuzzwords
      .join(' ')
      .replace(CHINESE_FILLER, ' ')
      .match(/[a-z0-9]+|\p{L}{1,2}/gu) ?? [];
  const { size } = new Set(words.filter((word) => !FILLER_WORDS.has(word)));
  return size < MIN_CONTENT_WORDS || betweenBuzzwords.length > size * BUZZWORDS_PER_WORD;
}
