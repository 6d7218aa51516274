import type { SourceFile } from '../../../base/source';
import {
  asList,
  entriesOf,
  isNull,
  nodeAt,
  stringOf,
  writtenText,
  type DataNode,
} from '../../../formats/node';
import { sentenceIn } from '../values';
import type { Field, Row, RowContext } from './rows';
import {
  categoryOf,
  EXPECTATION_KEY,
  isProse,
  labelOf,
  NO_SKILL,
  phraseOf,
  snakeCase,
  type Label,
} from './words';

export interface SkillName {
  readonly node: DataNode;
  readonly written: string;
  /** Undefined if no skill has that name. */
  readonly name: string | undefined;
}

/** What one row says, before it is known whose test it is. */
export interface Statement {
  readonly row: Row;
  /** The skill that the row itself names as under test, and the one that the maps around it name. */
  subject?: SkillName;
  outerSubject?: SkillName;
  flag?: Label;
  /** From its `type` or `category`, which counts only where there is no flag. */
  category?: Label;
  /** Any of these may take the request. */
  expected: SkillName[];
  alternatives: SkillName[];
  forbidden: SkillName[];
  /** An empty value may mean only "not this skill". The word "none" means no skill at all. */
  nothing?: 'empty' | 'word';
  checks: string[];
  /** What the answer must hold or avoid. Unlike checks, these add to the expected output and do not replace it. */
  constraints: string[];
  expectedOutput?: string;
  /** Under a key that fixtures use too. */
  answer?: string;
  /** A value that says what is expected, in a word that is not known. */
  unknown?: Field;
  /** What is expected of the answer in terms that are not known, such as `must_not_call: [Bash]`. */
  unread: Field[];
  /** Whether any of it can only be about skills. */
  isAboutSkills: boolean;
}

interface Context extends RowContext {
  readonly source: SourceFile;
}

const SKILL_KEY = /^skills?(_?names?)?$/i;
const MAX_NAMES = 1000;
const NAME = /^[$/@]?[\p{L}\p{N}][\p{L}\p{N}_.:/-]{0,100}$/u;

export function hasCriteria({ checks, constraints }: Statement): boolean {
  return checks.length + constraints.length > 0;
}

export function statementOf(row: Row, context: Context): Statement {
  const statement: Statement = {
    row,
    expected: [],
    alternatives: [],
    forbidden: [],
    checks: [],
    constraints: [],
    unread: [],
    isAboutSkills: false,
  };
  for (const field of row.fields) readField(statement, field, context);
  for (const field of row.inherited) {
    const [named, ...more] =
      field.role === 'subject' || field.role === 'title' ? namesIn(field.value, context) : [];
    if (named?.name && more.length === 0) statement.outerSubject ??= named;
    const isUnlabelled = !statement.flag && !statement.nothing && statement.expected.length === 0;
    if (isUnlabelled && field.role === 'expect' && !isNull(field.value))
      readExpectation(statement, field, context);
    // The `type` of a whole suite, such as "trigger", is its topic.
    if (field.role === 'category' && phraseOf(wordOf(field.value, context))?.isExplicit)
      readField(statement, field, context);
  }
  return statement;
}

function readField(statement: Statement, field: Field, context: Context): void {
  const { role, value } = field;
  const { source } = context;
  if (role === undefined || role === 'request' || role === 'input' || role === 'title') return;
  const word = wordOf(value, context);
  switch (role) {
    case 'subject': {
      const names = namesIn(value, context);
      if (names.length > 1) statement.alternatives.push(...names.slice(1));
      if (isEmpty(value) || NO_SKILL.test(word)) statement.nothing ??= word ? 'word' : 'empty';
      else statement.subject ??= names[0];
      return;
    }
    case 'alternatives':
      return void statement.alternatives.push(...namesIn(value, context).filter(({ name }) => name));
    case 'category':
      statement.category ??= mappedLabel(value, context) ?? categoryOf(word);
      return;
    case 'checks':
      return readChecks(statement, value, context);
    case 'constraints':
      return addConstraints(statement, field.key.replaceAll('_', ' '), value, context);
    case 'expectedOutput':
    case 'answer':
      if (categoryOf(word)?.isGeneric === false || context.skillNamed(stringOf(value) ?? ''))
        return readExpectation(statement, { ...field, key: 'expected' }, context);
      statement[role] ??= sentenceIn(source, value) || undefined;
      return;
    case 'expect':
      return readExpectation(statement, field, context);
    default:
  }
}

function readChecks(statement: Statement, value: DataNode, context: Context): void {
  if (value.kind === 'scalar' && categoryOf(wordOf(value, context))?.isGeneric === false)
    return readExpectation(statement, { key: 'expected', role: 'expect', value }, context);
  if (value.kind === 'scalar')
    return void (statement.expectedOutput ??= sentenceIn(context.source, value) || undefined);
  for (const item of asList(value)) {
    // Such as promptfoo's `{type: not-skill-used, value: NAME}`.
    const type = wordOf(nodeAt(item, 'type'), context).replace('_was_', '_');
    const key = wordOf(nodeAt(item, 'negate'), context) === 'true' ? `not_${type}` : type;
    const named = nodeAt(item, 'value') ?? entriesOf(item).find((entry) => SKILL_KEY.test(entry.key))?.value;
    if (named && phraseOf(key)?.namesSkill)
      readExpectation(statement, { key, role: 'expect', value: named }, context);
    else statement.checks.push(...[sentenceIn(context.source, item)].filter(Boolean));
  }
}

function addConstraints(statement: Statement, lead: string, value: DataNode, { source }: Context): void {
  const texts = isEmpty(value) ? [] : asList(value).map((item) => sentenceIn(source, item));
  statement.constraints = statement.constraints.concat(
    texts.filter(Boolean).map((text) => `${lead}: ${text}`),
  );
}

function readExpectation(statement: Statement, field: Field, context: Context): void {
  const key = phraseOf(field.key);
  if (!key) return;
  const { value } = field;
  const word = wordOf(value, context);
  const names = namesIn(value, context);
  const isKnown = names.some(({ name }) => name);
  const isSentence = isProse(stringOf(value) ?? '');
  const label = mappedLabel(value, context) ?? (isKnown || NO_SKILL.test(word) ? undefined : labelOf(word));
  if (label) {
    // `required: true` and the like are about the case, not about a skill.
    if (!key.isLabel && !key.namesSkill && !/^(expect|label|gold|期望|预期)/.test(field.key)) return;
    const flag = {
      isPositive: label.isPositive === key.isPositive,
      isGeneric: label.isGeneric && key.isGeneric,
    };
    if (!statement.flag || (statement.flag.isGeneric && !flag.isGeneric)) statement.flag = flag;
  } else if (isEmpty(value) || (!isKnown && NO_SKILL.test(word))) {
    const isBlankFlag =
      !word && key.isLabel && !key.namesSkill && !/rout/.test(field.key) && value.kind === 'scalar';
    if (isBlankFlag) statement.unknown ??= field;
    else if (key.isPositive) statement.nothing ??= word ? 'word' : 'empty';
  } else if (isKnown || (key.namesSkill && names.length > 0)) {
    statement[key.isPositive ? 'expected' : 'forbidden'].push(...names);
    statement.isAboutSkills ||= isKnown;
  } else if (isProhibition(field, names)) {
    addConstraints(statement, 'The answer avoids this', value, context);
  } else if (/^(expected_)?(must|should)$/.test(field.key) && (value.kind === 'list' || isSentence)) {
    statement.checks = statement.checks.concat(asList(value).map((item) => sentenceIn(context.source, item)));
  } else if (key.isGeneric && key.isPositive && value.kind === 'list') {
    statement.answer ??= sentenceIn(context.source, value);
  } else if (key.isGeneric && key.isPositive && isSentence) {
    statement.answer ??= stringOf(value);
  } else {
    if (key.isPositive) statement.unknown ??= field;
    if (key.isGeneric && EXPECTATION_KEY.test(field.key)) statement.unread.push(field);
  }
}

/** Under a bare `forbidden`, a name such as `pdf-tools` is likelier to be another project's skill. */
function isProhibition({ key, value }: Field, names: readonly SkillName[]): boolean {
  if (value.kind !== 'list' && !isProse(stringOf(value) ?? '')) return false;
  return (
    /^(expected_)?(must|should)_(not|never)$/.test(key) ||
    (/^(expected_)?(forbid(den)?|avoid|never|disallowed|unexpected|not_expected)$/.test(key) &&
      !names.some(({ written }) => /[-:]/.test(written)))
  );
}

function mappedLabel(value: DataNode, { mapping, source }: Context): Label | undefined {
  const text = writtenText(source, value)?.trim().toLowerCase();
  const isIn = (values: readonly string[] = []): boolean => values.some((one) => one.toLowerCase() === text);
  const isPositive = isIn(mapping?.positive);
  return isPositive || isIn(mapping?.negative) ? { isPositive, isGeneric: false } : undefined;
}

/** One name, a list of them, or several in one cell. */
function namesIn(value: DataNode, { skillNamed }: Context): SkillName[] {
  return (value.kind === 'list' ? value.items.slice(0, MAX_NAMES) : [value]).flatMap((node) => {
    const text = stringOf(node)?.trim() ?? '';
    const parts = skillNamed(text) ? [text] : text.split(/[,;|]| or /, MAX_NAMES).map((part) => part.trim());
    const names = parts.map((written) => ({ node, written, name: skillNamed(written) }));
    return names.every(({ name, written }) => name ?? NAME.test(written)) ? names : [];
  });
}

function wordOf(value: DataNode | undefined, { source }: Context): string {
  const text = writtenText(source, value) ?? '';
  return text.length > 40 ? 'long text' : snakeCase(text);
}

export function isEmpty(value: DataNode): boolean {
  return (
    isNull(value) ||
    /^[\s-]*$/.test(stringOf(value) ?? 'x') ||
    (value.kind === 'list' && value.items.length === 0)
  );
}
