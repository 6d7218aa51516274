import type { Skill } from '../../skill/skill';

const VERBS =
  `add adapt analyse analyze answer apply assess audit author automate benchmark bootstrap browse build calculate
  capture check choose classify clean collect compare compile compose compress compute conduct configure connect control convert
  coordinate craft create debug decide define delete deploy derive design detect develop diagnose discover document download draft
  draw edit enable enforce estimate evaluate execute explain explore export extract fetch fill find fine-tune fix forecast format
  gather generate get handle harden identify implement import improve index ingest initialise initialize inspect install integrate
  interact interpret investigate launch lint list load look maintain make manage map master measure merge migrate monitor open
  optimise optimize orchestrate organise organize parse perform plan post predict prepare prioritise prioritize process produce profile
  provision publish query rank read record reduce refactor remove rename render repair research resolve restore retrieve review
  rewrite run scaffold scan schedule score scrape search secure select send set ship show simplify simulate solve split start submit
  summarise summarize sync test trace track train transcribe transform translate triage troubleshoot tune turn update upgrade upload
  validate verify view visualise visualize write`.split(/\s+/);
const VERB = VERBS.map((verb) => verb.replace(/y$/, '(?:y|ies)')).join('|');
// The verb may follow a short label, as in "Calendar: create an event".
const TASK = new RegExp(
  String.raw`^(?:[^:.—]{1,40}[:—] *)?(?:how to |\w+ly )?(?:${VERB})(?:e?s)?[ ,/]|^[^。，]{0,20}(?:生成|创建|分析|转换|检查|审查|翻译|提取|编写|查询|搜索|部署|修复|优化)`,
  'i',
);
const FILLER = /\b(?:an?|the|and|or|for|with|by|to|of|in|on|from|skill)\b/g;
const MIN_TASK_WORDS = 4;
const MIN_OWN_WORDS = 2;

/** "Implement tracing with Jaeger" is worded like the request that it serves, so it needs no "Use when". */
export function statesTask(skill: Skill): boolean {
  const { description } = skill;
  return TASK.test(description) && wordsIn(description).length >= MIN_TASK_WORDS && !onlyRepeatsName(skill);
}

export function onlyRepeatsName({ name, description }: Skill): boolean {
  const known = new Set(wordsIn(name));
  return wordsIn(description).filter((word) => !known.has(word)).length < MIN_OWN_WORDS;
}

/** Those that carry meaning. Two Chinese characters make about one word. */
function wordsIn(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(FILLER, '')
      .match(/[a-z0-9]+|[\u4E00-\u9FFF]{1,2}/g) ?? []
  );
}
