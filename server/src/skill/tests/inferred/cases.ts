import * as l10n from '@vscode/l10n';
import { groupBy } from '../../../base/group-by';
import { shorten } from '../../../base/shorten';
import { firstLineIn, textAt } from '../../../base/source';
import { closestTo } from '../../../formats/closest';
import { entriesOf, itemsOf, nodeAt, stringOf, writtenText, type DataNode } from '../../../formats/node';
import type { Skill } from '../../skill';
import type { Expectation } from '../case';
import { expectationsIn, ownCheckIn } from '../checks';
import { pathsIn, sentenceIn } from '../values';
import { TestFileBuilder, Unreadable, type TestFile } from '../file';
import type { Row } from './rows';
import { hasCriteria, type SkillName } from './statement';
import { hasChecks, type LabelledStatement, type Suite } from './suite';
import { ungradedIn } from './ungraded';

/** One row as a test of one skill. With no expectation it is an eval, unless it has a fault. */
export interface Assignment {
  readonly statement: LabelledStatement;
  /** The name of the skill under test. Undefined if the row does not say. */
  readonly skill: string | undefined;
  readonly expect?: Expectation;
  readonly fault?: string;
}

/** Left unread, a misspelling of one of these would leave a case testing less than was meant. */
const COMMON_KEYS = ['should_trigger', 'expected_skill', 'expected_output', 'expectations', 'assertions'];

const SETUP_KEY = /^((\w+_)?set_?up|fixtures?|workspace|sandbox|pre_run|simulation)$/;
const PROGRAM_KEY = /^(command|cmd|script|path|file|tool)(_|$)/;

/** `owner` is the skill that the file's place or name points to. */
export function assign({ source, statements }: Suite, owner: string | undefined): Assignment[] {
  const isAboutSeveral = statements.some(
    ({ subject, label }) => label !== false && subject?.name && subject.name !== owner,
  );
  // Where only the exceptions are marked, the rest are what the skill is for.
  const marksOnlyNegatives =
    statements.some(({ flag }) => flag) && statements.every(({ label }) => label !== true);
  return statements.flatMap((statement): Assignment[] => {
    const { row, subject, outerSubject, expected, forbidden, alternatives, label, nothing, unknown } =
      statement;
    const outer = outerSubject?.name ?? owner;
    // In a skill's own list of negatives, another skill is named as the one that should take the request.
    const isRival = label === false && outer !== undefined && (!statement.flag || !isAboutSeveral);
    const tested = isRival || !subject ? outer : (subject.name ?? (isAboutSeveral ? undefined : outer));
    const as = (skill: string | undefined, expect?: Expectation): Assignment[] => [
      { statement, skill, expect },
    ];
    const fail = (fault: string): Assignment[] => [{ statement, skill: tested, fault }];

    if (row.query === undefined)
      return fail(l10n.t('It is not clear which key of this case holds the request, so it is not run.'));
    const misspelt = row.fields.find(
      ({ key, role }) =>
        !role &&
        closestTo(
          key,
          COMMON_KEYS.filter((common) => !row.fields.some((field) => field.key === common)),
        ),
    );
    if (misspelt) return fail(l10n.t('The key "{0}" looks misspelt, so this case is not run.', misspelt.key));

    const known = expected.filter(({ name }) => name);
    if (label === false) {
      // With no skill under test, only "expected skill X, should not trigger" is clear. A route is where it goes instead.
      const isAboutNamed =
        statement.flag !== undefined &&
        !row.fields.some(({ key, role }) => role === 'expect' && /rout/.test(key));
      const skill = tested ?? forbidden[0]?.name ?? (isAboutNamed ? known[0]?.name : undefined);
      const isNone = skill === undefined && nothing !== undefined && !subject;
      return as(skill, { kind: isNone ? 'none' : 'other' });
    }
    if (known.length > 0) {
      const names = [...known, ...alternatives].toSorted(
        (a, b) => Number(b.name === tested) - Number(a.name === tested),
      );
      return as(tested ?? names[0]?.name, oneOf(names));
    }
    if (label && tested !== undefined) return as(tested, { kind: 'skill', name: tested });
    if (expected.length > 0) return as(tested, oneOf(expected));
    if (nothing && !label)
      return as(tested, { kind: tested === undefined || nothing === 'word' ? 'none' : 'other' });
    if (alternatives.length > 0 && !subject) return as(tested ?? alternatives[0]?.name, oneOf(alternatives));
    const barred = forbidden.flatMap(({ name }) => name ?? []);
    if (barred.length > 0 && (tested === undefined || barred.includes(tested)))
      return (tested === undefined ? barred : [tested]).flatMap((skill) => as(skill, { kind: 'other' }));
    if (label) return as(undefined, subject ? oneOf([subject]) : { kind: 'other' });
    if (hasChecks(statement)) return as(tested);
    if (unknown) {
      const value = shorten(textAt(source, unknown.value.span).replaceAll('"', ''), 40);
      return fail(
        l10n.t(
          '"{0}: {1}" is neither a known label nor the name of a skill, so this case is not run.',
          unknown.key,
          value,
        ),
      );
    }
    const named = subject ?? (row.node.kind === 'scalar' && owner === undefined ? outerSubject : undefined);
    if (!statement.isDoubtful && named && (named.name ?? isAboutSeveral))
      return as(tested, oneOf([named, ...alternatives]));
    if (!statement.isDoubtful && marksOnlyNegatives && tested !== undefined)
      return as(tested, { kind: 'skill', name: tested });
    return fail(l10n.t('It is not clear what this case expects, so it is not run.'));
  });
}

function oneOf(names: readonly SkillName[]): Expectation {
  const [name = '', ...alternatives] = new Set(names.map((one) => one.name ?? one.written));
  return { kind: 'skill', name, ...(alternatives.length > 0 && { alternatives }) };
}

/** The assignments as cases of the skill. It may also hold those that fit no other, so that none is lost. */
export function casesFrom(skill: Skill, { source }: Suite, assignments: readonly Assignment[]): TestFile {
  const file = new TestFileBuilder(skill, source);
  const checked = assignments.map((assignment) => ({ ...assignment, fault: faultOf(assignment, skill) }));
  for (const assignment of checked) if (!assignment.fault) addCases(file, assignment);
  const shapes: string[] = [];
  for (const [fault, [first, ...rest]] of groupBy(checked, ({ fault }) => fault)) {
    if (!fault || !first) continue;
    const message = [
      fault,
      rest.length > 0 && l10n.t('The same holds for {0} more in this file.', rest.length),
      l10n.t('Correct it, or say how to read the file under "tests" in skilldesk.yaml.'),
    ];
    const keys = first.statement.row.fields.flatMap(({ key, role }) => (role ? key : []));
    shapes.push([fault, ...keys.sort()].join());
    file.attempt(() => {
      throw new Unreadable(
        firstLineIn(source, first.statement.row.node.span),
        message.filter(Boolean).join(' '),
      );
    });
  }
  const built = file.build();
  return { ...built, problems: built.problems.map((problem, at) => ({ ...problem, shape: shapes[at] })) };
}

function faultOf({ fault, skill: tested, expect }: Assignment, skill: Skill): string | undefined {
  const needsOwnSkill = !expect || expect.kind === 'other';
  if (fault ?? !(needsOwnSkill && tested !== skill.name)) return fault;
  return tested === undefined
    ? l10n.t('It is not clear which skill this case tests, so it is not run.')
    : l10n.t('This case tests "{0}" but lies with the tests of another skill, so it is not run.', tested);
}

/** A judge that reads only the reply cannot grade a check of commands or files. */
function needsWorkspace({ fields }: Row, exact: readonly DataNode[]): boolean {
  return fields.some(
    ({ key, role, value }) =>
      SETUP_KEY.test(key) ||
      (role === 'checks' &&
        itemsOf(value)
          .filter((item) => !exact.includes(item))
          .flatMap(entriesOf)
          .some((entry) => PROGRAM_KEY.test(entry.key))),
  );
}

function addCases(file: TestFileBuilder, { statement, expect, skill }: Assignment): void {
  const { row, checks, constraints, subject, outerSubject, expected, alternatives, forbidden } = statement;
  const { node, query = '' } = row;
  for (const one of [subject, outerSubject, ...expected, ...alternatives, ...forbidden]) {
    if (!one || one.written !== stringOf(one.node)?.trim()) continue;
    if (one.name === one.written) file.mention(one.node, 'subject');
    else if (!one.name && expect?.kind === 'skill' && expect.name === one.written)
      file.mention(one.node, 'expect');
  }
  if (expect) file.add(node.span, { kind: 'routing', name: query, query, expect });
  // An eval loads the skill, so it cannot show that the skill stays out.
  const isOwn = skill === file.skill.name && expect?.kind === 'skill' && expect.name === skill;
  if (expect && !(isOwn && hasCriteria(statement))) return;
  const exact = row.fields
    .flatMap(({ role, value }) => (role === 'checks' ? itemsOf(value) : []))
    .filter((item) => ownCheckIn(file.source, item));
  const notForJudge = exact.map((item) => sentenceIn(file.source, item));
  const expectedOutput = statement.expectedOutput ?? statement.answer;
  const statements = checks.filter((sentence) => !notForJudge.includes(sentence));
  const needsOutput = expectedOutput && checks.length === 0 && constraints.length > 0;
  file.add(node.span, {
    kind: 'eval',
    name: writtenText(file.source, nodeAt(node, 'name'))?.trim() || query,
    prompt: query,
    expectedOutput,
    ...expectationsIn(file.source, exact),
    expectations: [...(needsOutput ? [expectedOutput] : statements), ...constraints],
    files: pathsIn(file.source, itemsOf(nodeAt(node, 'files'))),
    ...ungradedIn(row.fields, statement.unread),
    ...(needsWorkspace(row, exact) && { needs: l10n.t('a prepared workspace') }),
    ...(row.fields.some(({ key }) => SETUP_KEY.test(key)) && { unsupported: l10n.t('a prepared workspace') }),
  });
}
