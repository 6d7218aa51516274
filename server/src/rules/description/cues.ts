import type { Span } from '../../base/source';

// Phrases by which a description says when its skill should be used.

const ENGLISH = [
  String.raw`\bwhen(?:ever)?\b`,
  String.raw`\b(?:trigger|activat|invok)(?:e|es|ed|s|ing)?(?: (?:on|by|for|if|with|this|it|phrases?|words?|keywords?|terms?|includes?|before|after|only|automatically|via)\b|:)`,
  String.raw`\buse[ds]? (?:(?:this|the|it)(?: \w+)? |\w+ly )?(?:for|to|if|before|after|during|while|on|in|as|at|with|any|every|once|where|only|instead|first)\b`,
  String.raw`\buse (?:this|it|cases?)\b`,
  String.raw`\b(?:ideal|best|useful|suitable|suited|perfect|good|great|intended|designed|essential|meant) (?:for|if)\b`,
  String.raw`\b(?:users?|someone|you|they) (?:asks?|wants?|needs?|says?|mentions?|requests?|provides?|shares?|pastes?)\b`,
  String.raw`\bfor (?:any|all|every|tasks|requests|questions|queries|users)\b`,
  String.raw`\b(?:if asked|any ?time|every time|applies to|apply (?:to|before|after)|keywords:)`,
  String.raw`\b(?:to (?:trigger|activate|invoke)\b|(?:activate|trigger|invoke)s? in\b|(?:needed|required|helpful|recommended) (?:for|if|before|after)\b)|[,—–] for `,
  String.raw`\b(?:run|load|read|call) (?:this|it|before|after|first)\b|(?:^|[.;] )(?:before|after|if|for) `,
];
const CHINESE = [
  '当[^。]{0,80}[时後后]|[时時][，,]?(?:请|必须|应|应该|即可|可|优先|自动)?(?:使用|调用|启用|加载|激活|用|走)',
  '[适適]用|[适適]合|用[于於来]|[触觸][发發]|[场場]景|[时時]机|如果|若',
  '(?:用户|用戶|使用者)(?:想|要|需|提|说|說|问|問|询|请|請|希望|给|输入|上传|发)|[前后][，,]?(?:必须)?使用|需要[^。]{0,60}时',
];
const CUE = new RegExp([...ENGLISH, ...CHINESE].join('|'), 'gi');
const NEGATION =
  /(?:\bnot|n't|\bnever|\bavoid)(?: be)?(?: use[d]?)?(?: this| it)?(?: skill)? $|[不勿别]要?$/i;
const NEGATION_LENGTH = 30;
const MAX_SEARCHED = 10_000;

// Cues are known for English and Chinese only.
// Kana, Hangul, Cyrillic, Arabic and Thai, and everyday words of some European languages.
export const OTHER_LANGUAGE =
  /[\u3040-\u30FF\uAC00-\uD7A3\u0400-\u04FF\u0600-\u06FF\u0E00-\u0E7F]|\b(?:cuando|quando|quand|lorsque|wenn|für|und|para|pour|voor|una|les)\b/i;

/** Where the text first says when to use the skill; what it is not for does not count. */
export function firstCueIn(description: string): Span | undefined {
  const text = description.slice(0, MAX_SEARCHED);
  CUE.lastIndex = 0;
  for (let cue; (cue = CUE.exec(text));) {
    if (!NEGATION.test(text.slice(Math.max(0, cue.index - NEGATION_LENGTH), cue.index)))
      return { start: cue.index, end: CUE.lastIndex };
  }
  return undefined;
}
