// What the keys and labels of home-made test files mean. All patterns are for words in `snake_case`.

/** Whether a request should reach a skill. A generic label, such as "positive", is also found in other data. */
export interface Label {
  readonly isPositive: boolean;
  readonly isGeneric: boolean;
}

/** `input` may hold a request or anything else, and `answer` a good reply or any expected value. */
export type KeyRole = keyof typeof ROLES;

const oneOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`);

const ROLES = {
  request:
    oneOf(`q (user_|test_|input_|example_|sample_|trigger_|task_|eval_|initial_|first_|opening_|starting_)?(quer(y|ies)|prompts?|questions?|utterances?|phrases?)(_text|_en|_zh)?
    user(_(input|message|msg|request|says|text|intent|task|ask|turn))? (trigger|test|eval|initial)_(message|input|request|text) request_text 问题 提问 用户输入 查询 提示词`),
  input: oneOf(
    'tasks? requests? inputs? input_text text messages? msg intent instruction ask says? sentence scenario task_description 输入 请求',
  ),
  subject: oneOf('(target_|for_|tested_)?skills?(_(name|id|slug|path|dir|under_test))? 技能'),
  title: oneOf('name id target owner slug'),
  alternatives:
    oneOf(`(also_)?(accept|acceptable|accepted|allowed|alternate|alternative|alt|ok)_(skills?|routes?)
    (expect(ed)?_)?(skills?_)?(any|one)(_of)? expect(ed)?_any_skills? accept acceptable alternatives also_(ok|accept|acceptable) ambiguous_with`),
  category: oneOf(
    '((case|test|trigger|eval|scenario|prompt|query)_)?(type|kind|category|class|polarity) group bucket 类型',
  ),
  checks:
    oneOf(`acceptance ((business|behaviou?r(al)?|output|content|quality|response)_)?expectations asserts? assertions checks rubrics? ((success|acceptance|pass|grading|evaluation|eval|judge|scoring|quality|output)_)?(criteria|checks|assertions|rubric|checklist)
    expected_(behaviou?rs?|outcomes|checks|facts|points|elements|patterns) graders`),
  // Their values mean nothing without the key, which the judge is therefore shown.
  constraints:
    oneOf(`(expected_)?((output|response|answer)_)?(must|should)_(not_)?(include|contain|cover|find|mention|say|do)(_any|_all)?
    (expected|output|response|answer)_(not_)?(contains?|includes?|mentions?)(_any|_all)? not_contains? anti_?patterns red_flags (expected_)?must_avoid
    (hard|critical|blocking)_failures fail(ure)?_(if|conditions|criteria) negative_(assertions|expectations|criteria|checks)
    (expected|required|forbidden|prohibited|banned)_(keywords|phrases|terms|strings|claims) (forbidden|prohibited|unexpected)_(behaviou?rs?|actions|patterns|outputs?|content)`),
  expectedOutput: oneOf(
    'expected_(output|answer|response|result|outcome) ground_truth (reference|ideal|golden|gold)_(answer|output|response)',
  ),
  answer: oneOf('answer ideal reference'),
  result:
    oneOf(`(actual|observed|predicted|got|selected|chosen|detected|invoked|loaded|fired|activated|triggered)(_skills?)? (actual|observed|predicted)_.*
    did_.* pass passed correct trigger_(rate|count) prediction (duration|latency|elapsed)(_.*)? total_tokens cost_usd`),
};

const ROUTING_VERB = oneOf(
  'trigger(s|ed|ing)? activat(es?|ed|ions?) fires? firing invokes? invocation rout(es?|ed|ing) 触发',
);
const OTHER_VERB = oneOf(
  'load(s|ed)? use[sd]? match(es)? select(s|ed|ion)? pick call(ed)? apply invoked fired',
);
const POSITIVE = oneOf('positives? pos 正例');
const NEGATIVE = oneOf(
  'negatives? neg miss(es)? nearmiss decoys? distractors? unrelated irrelevant offtopic 反例 负例',
);
const NEGATION = oneOf(
  'not no non never dont shouldnt anti false forbid(den)? avoid excluded? unexpected reject(ed)? disallowed',
);
const EXPECTING = oneOf(
  'should must expect(s|ed|ation)? want(ed)? require[ds]? gold(en)? correct label 期望 预期',
);
const FILLER =
  oneOf(`is do does to be the this true near hard auto skills? names? ids? primary first top 1 top1 best target owner winner workflow handler decision choice
  prompts? quer(y|ies) questions? requests? utterances? phrases? inputs? examples? cases? tests? evals? samples? scenarios? set controls? explicit implicit contextual`);

const MEANINGFUL = [ROUTING_VERB, OTHER_VERB, POSITIVE, NEGATIVE, NEGATION, EXPECTING];
const PHRASE = new RegExp(
  `^(?:(?:${[FILLER, ...MEANINGFUL].map(({ source }) => source.slice(1, -1)).join('|')})(?:_|$)){1,8}$`,
);

/** Words that are labels only as the value of a key that says what is expected. */
const YES = oneOf('true yes y 1 hit accept relevant applicable in_scope 是');
const NO = oneOf(
  'false no n 0 skip ignore silent quiet abstain reject inactive out_of_scope off_topic other 否',
);

/** Keys of criteria only where they hold a list: `judge` may also name a model. */
export const CHECK_LIST = oneOf(
  'judges? judging grading scoring scorers evaluators verifiers validators verify',
);
/** The key of a criterion's text, which marks a list of criteria under any name. */
export const CHECK_TEXT = oneOf('check criterion criteria assert assertion expectation rubric');

/** Not a remark such as `should_trigger_reason`, nor what a case needs, such as `required_tools`. */
export const EXPECTATION_KEY =
  oneOf(`(?!should_(not_)?trigger_)(expect(s|ed)?|must|should|forbidden|prohibited)_.* (?!(why|as|notes?)_).*_expected
  required_(sections?|headings|fields|elements|outputs?|facts|patterns|content|points|behaviou?rs|columns|tool_calls)`);

export const NO_SKILL = oneOf('none null nil nothing no_skills? n_a 无');

export function snakeCase(text: string): string {
  if (/^[a-z]+(_[a-z]+)*$/.test(text)) return text;
  return text
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/不(应该?)?(?=触发)/, 'not_')
    .replace(/应该?(?=触发)/, 'should_')
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '');
}

const ROLE_NAMES = Object.keys(ROLES) as KeyRole[];

export function roleOf(key: string): KeyRole | undefined {
  return ROLE_NAMES.find((role) => ROLES[role].test(key));
}

export interface Phrase extends Label {
  /** It takes a side, as "should trigger" does. "Triggers" alone may only be a topic. */
  readonly isExplicit: boolean;
  /** It has a verb or a side, as "expected" alone has not. */
  readonly isLabel: boolean;
  readonly namesSkill: boolean;
}

/** Reads a phrase such as `should_not_trigger` or `expected_skill`. Undefined if any word of it is unknown. */
export function phraseOf(text: string): Phrase | undefined {
  if (!PHRASE.test(text)) return undefined;
  const words = text.split('_');
  const has = (...kinds: RegExp[]): boolean => words.some((word) => kinds.some((kind) => kind.test(word)));
  const namesSkill = /skill/.test(text);
  // A false negative is a request that should have triggered.
  if (!(has(...MEANINGFUL) || (namesSkill && /primary|top|first|best/.test(text))) || /false_neg/.test(text))
    return undefined;
  return {
    isPositive: !has(NEGATIVE, NEGATION),
    isGeneric: !namesSkill && !has(ROUTING_VERB),
    isExplicit: has(POSITIVE, NEGATIVE, NEGATION, EXPECTING),
    isLabel: has(ROUTING_VERB, OTHER_VERB, POSITIVE, NEGATIVE) || /^(should|must)(_not|nt)?$/.test(text),
    namesSkill,
  };
}

/** The label that a value such as `true`, `no-trigger` or `negative` stands for. */
export function labelOf(word: string): Label | undefined {
  if (YES.test(word) || NO.test(word)) return { isPositive: YES.test(word), isGeneric: true };
  return categoryOf(word);
}

export function categoryOf(word: string): Label | undefined {
  if (/^(explicit|implicit|contextual|direct|indirect|paraphrased?)$/.test(word))
    return { isPositive: true, isGeneric: true };
  const phrase = phraseOf(word);
  return phrase?.isLabel ? phrase : undefined;
}

/** Prose in any script, as opposed to an identifier, a path, SQL or search operators. */
export function isProse(text: string): boolean {
  return (
    /\p{L}\S* +\S*\p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]/u.test(text.slice(0, 200)) &&
    !CODE.test(text.slice(0, 500))
  );
}

const CODE =
  /^\s*([[{<]|select (\*|\d|[^]*\sfrom \S+(\s+(where|join|order|group|limit)\b|\s*$))|insert into|delete from|update \S+ set|(query|mutation)\s*\w*\s*[({])|^\s*with \w+ as \(|^\w+:\S+( +-?\w+:\S+)+$/i;
