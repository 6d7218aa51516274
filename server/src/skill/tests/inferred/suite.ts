import { nameOf } from '../../../base/paths';
import { legibleText, type SourceFile } from '../../../base/source';
import { entriesOf, stringOf, valueOf, type DataDocument, type DataNode } from '../../../formats/node';
import { topLevelItemsOf } from '../values';
import { rowsIn, type Row, type RowContext } from './rows';
import { hasCriteria, statementOf, type Statement } from './statement';
import { isProse, phraseOf, roleOf, snakeCase, type Label, type Phrase } from './words';

/** A file that holds tests in no format of ours, to judge by its place and by what its keys mean. */
export interface Suite {
  readonly source: SourceFile;
  readonly statements: readonly LabelledStatement[];
  /** Whether it is about routing beyond doubt, so that it is worth a report if no skill can be found for it. */
  readonly isRouting: boolean;
}

export interface LabelledStatement extends Statement {
  /** Whether the skill under test should take the request. */
  readonly label: boolean | undefined;
  /** True where naming a skill, and no more, may not mean that it should take the request. */
  readonly isDoubtful: boolean;
}

export interface SuiteContext extends RowContext {
  /** Its path below the skill, or below the folder that keeps tests for several. */
  readonly place: string;
}

const TEST_WORD =
  /prompt|utterance|should|expect|trigger|activat|skill|rubric|assertions|criteria|ground_truth|positive|negative|触发|预期|期望/i;
const TEST_NAME =
  /test|eval|case|prompt|quer|example|scenario|bench|trigger|rout|activat|golden|positive|negative|触发|测试/i;
const LABEL_KEY = /should.?(not.?)?(trigger|fire|activate)|expected.?(skill|behaviou?r)/i;
const HEAD_LENGTH = 8000;
const ROUTING_PLACE = /trigger|rout(ing|e)|activat|invocation|firing|dispatch|selection|discover|触发/i;
const EVAL_PLACE = /(^|[^a-z])eval|test[-_]?prompts|skill[-_]?tests?/i;
const OUTPUT_NAME =
  /(^|[-_.])(results?|reports?|grading|timing|scores|history|log|transcript|schema|template)(\.\w+)+$|^results?[-_.]/i;
/** A runner's settings, whose prompt is filled in from each row of another file. */
const ROW_VARIABLE = /^(\$?\{+ *[\w.]+ *\}+)$|\{ *(row|item|sample)\.\w+ *\}/;
export const EXAMPLES_FILE = 'assets/examples.json';

/** Cheap, so that most other files need not be parsed. */
export function mayBeSuite(source: SourceFile, { place, mapping, skillNamed }: SuiteContext): boolean {
  if (mapping) return true;
  const name = nameOf(place);
  // Runners seldom write YAML, so `damage-report.yml` among evals is a case about a report.
  const isCaseName =
    /.[-_](reports?|history|log|results?|scores)\.ya?ml$/.test(name) && EVAL_PLACE.test(place);
  if (OUTPUT_NAME.test(name) && !isCaseName && !skillNamed(name.replace(/\..*/, ''))) return false;
  const text = legibleText(source);
  // Beside SKILL.md lie manifests and settings, which mention skills and prompts too.
  if (!place.includes('/') && !TEST_NAME.test(name)) return LABEL_KEY.test(text.slice(0, HEAD_LENGTH));
  const isSmallEval = EVAL_PLACE.test(place) && text.length <= HEAD_LENGTH;
  const isNamedSo = ROUTING_PLACE.test(place) || EVAL_PLACE.test(name) || place === EXAMPLES_FILE;
  return isNamedSo || isSmallEval || TEST_WORD.test(text.slice(0, HEAD_LENGTH));
}

/** Undefined for a fixture, a data set, the results of a run, or any other file. */
export function suiteOf({ source, root }: DataDocument, context: SuiteContext): Suite | undefined {
  const { mapping, place } = context;
  const rows = rowsIn(root, context, groupNamedBy(place));
  const statements = rows.map((row) => statementOf(row, { ...context, source }));
  const complete = statements.filter(({ row }) => row.query !== undefined);
  const most = (holds: (statement: Statement) => unknown): boolean =>
    complete.filter(holds).length * 2 > complete.length;
  if (rows.length === 0) return unreadSuite(source, root, context);
  if (!mapping && rows.every(({ node, query = '' }) => node === root && ROW_VARIABLE.test(query)))
    return undefined;
  if (!mapping && most(({ row }) => row.fields.some(({ role }) => role === 'result'))) return undefined;

  const hasNegativeGroup = rows.some(({ group }) => group?.isPositive === false);
  // Where "none" marks the negatives, a "near miss" that names a skill is one that this skill should win.
  const hasNone = statements.some(({ nothing }) => nothing);
  const labelOf = ({ flag, category, expected, row: { group } }: Statement): Label | undefined =>
    flag ??
    (group?.isExplicit || hasNegativeGroup ? group : undefined) ??
    (hasNone && category?.isGeneric && expected.length > 0 ? undefined : category);
  const isRoutingPlace = ROUTING_PLACE.test(place) || rows.some(({ group }) => group?.isGeneric === false);
  const isEvalPlace = EVAL_PLACE.test(place);
  const hasRequests = most(({ row }) => row.isRequest);
  const namesSkills = statements.some(({ subject, outerSubject }) => (subject ?? outerSubject)?.name);
  const hasProse = (hasRequests && namesSkills) || most(({ row }) => isProse(row.query ?? ''));
  const isRouting =
    mapping !== undefined ||
    statements.some((statement) => statement.isAboutSkills && (hasRequests || hasProse)) ||
    (statements.some((statement) => labelOf(statement)?.isGeneric === false) && (hasRequests || hasProse));
  const isExamples = place === EXAMPLES_FILE && hasProse;
  const isLabelled =
    hasProse &&
    statements.some(labelOf) &&
    (isRoutingPlace ||
      namesSkills ||
      isExamples ||
      (isEvalPlace && (hasRequests || hasNegativeGroup)) ||
      most(isUsersRequest));
  const isGraded =
    most((one) => hasCriteria(one) && (one.row.isRequest || isEvalPlace || namesSkills)) ||
    (most(({ expectedOutput }) => expectedOutput) && (isEvalPlace || namesSkills || most(isUsersRequest))) ||
    (most(({ answer }) => answer) && hasRequests && (namesSkills || EVAL_PLACE.test(nameOf(place))));
  // Requests where tests belong are reported even if nothing tells what they expect.
  const isUnexplained =
    hasProse &&
    !most(({ answer }) => answer) &&
    ((hasRequests && (isExamples || ROUTING_PLACE.test(nameOf(place)) || isEvalPlace)) ||
      (namesSkills && (isEvalPlace || ROUTING_PLACE.test(place) || /test/.test(place))) ||
      (ROUTING_PLACE.test(place) && isEvalPlace));
  if (!isRouting && !isLabelled && !(isGraded && (hasProse || isEvalPlace)) && !isUnexplained)
    return undefined;

  const isDoubtful = !mapping && hasUnknownFlag(rows);
  const labels = statements.map((statement) => {
    const label = labelOf(statement);
    // Among evals, a "negative" case is often one that the skill should take and refuse.
    const isOfEval = label !== statement.flag && hasChecks(statement) && !isRoutingPlace;
    return label?.isGeneric && (isOfEval || !(isRouting || isLabelled)) ? undefined : label?.isPositive;
  });
  const fallback = mapping?.default
    ? mapping.default === 'positive'
    : isExamples && !isDoubtful
      ? true
      : undefined;
  return {
    source,
    isRouting: isRouting || (isLabelled && isRoutingPlace),
    statements: statements.map((statement, at) => {
      const isSilent =
        statement.expected.length + statement.forbidden.length === 0 &&
        !statement.nothing &&
        !statement.unknown;
      return { ...statement, isDoubtful, label: labels[at] ?? (isSilent ? fallback : undefined) };
    }),
  };
}

/** Records of prose in a file that is plainly meant as routing tests, under keys of which none is known. */
function unreadSuite(
  source: SourceFile,
  root: DataNode | undefined,
  context: SuiteContext,
): Suite | undefined {
  const { place, mapping } = context;
  const records = topLevelItemsOf(root).filter((item) =>
    entriesOf(item).some(({ value }) => isProse(stringOf(value) ?? '')),
  );
  const keys = new Set(
    records.slice(0, 20).flatMap((item) => entriesOf(item).map(({ key }) => snakeCase(key))),
  );
  const isMeant =
    [...keys].some((key) => /^(should_trigger|expected_skills?)$/.test(key)) ||
    (ROUTING_PLACE.test(nameOf(place)) &&
      (EVAL_PLACE.test(place) || /tests?\/.*(trigger|skill)/.test(place)));
  const isResult =
    [...keys].some((key) => roleOf(key) === 'result') ||
    entriesOf(root).some(({ key }) => /results/.test(key));
  if (!mapping && (!isMeant || isResult || records.length === 0)) return undefined;
  const statements = (records.length > 0 || !root ? records : [root]).map((node): LabelledStatement => {
    const row = { node, query: undefined, isRequest: false, fields: [], inherited: [], group: undefined };
    return { ...statementOf(row, { ...context, source }), label: undefined, isDoubtful: true };
  });
  return statements.length > 0 ? { source, statements, isRouting: true } : undefined;
}

export function hasChecks(statement: Statement): boolean {
  return hasCriteria(statement) || (statement.expectedOutput ?? statement.answer) !== undefined;
}

/** `query` and `question` are also the keys of search fixtures and quizzes. */
function isUsersRequest({ row }: Statement): boolean {
  return row.fields.some(({ key, role }) => role === 'request' && /prompt|utterance|user/.test(key));
}

/** Such as `should-not-trigger.jsonl`, `pdf.negative.json` or `positive/cases.yaml`. */
function groupNamedBy(place: string): Phrase | undefined {
  return place
    .split(/[/.]/)
    .map((part) => phraseOf(snakeCase(part)))
    .findLast((phrase) => phrase?.isLabel && phrase.isExplicit && !/gold|label|correct/i.test(place));
}

/** A key of unknown meaning that is true in some rows and false in others may be the label. */
function hasUnknownFlag(rows: readonly Row[]): boolean {
  const seen = new Set(
    rows.flatMap(({ fields }) =>
      fields.flatMap(({ key, role, value }) =>
        role || value.kind !== 'scalar'
          ? []
          : `${JSON.stringify(valueOf(value)).replaceAll('"', '').toLowerCase()} ${key}`,
      ),
    ),
  );
  return [...seen].some(
    (one) => /^(true|yes) /.test(one) && seen.has(one.replace(/^true/, 'false').replace(/^yes/, 'no')),
  );
}
