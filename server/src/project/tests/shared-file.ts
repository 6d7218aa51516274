import * as l10n from '@vscode/l10n';
import { derived } from '../../base/derived';
import { groupBy } from '../../base/group-by';
import { isInside, nameOf, parentOf, relativePath } from '../../base/paths';
import { legibleText, type SourceFile } from '../../base/source';
import { parseData } from '../../formats/parse';
import { hostFolderOf } from '../../hosts/folders';
import type { Skill } from '../../skill/skill';
import { unreadableFile, type TestFile } from '../../skill/tests/file';
import { assign, casesFrom, type Assignment } from '../../skill/tests/inferred/cases';
import type { FieldMapping } from '../../skill/tests/inferred/mapping';
import { mayBeSuite, suiteOf, type SuiteContext } from '../../skill/tests/inferred/suite';
import { MATERIAL_FOLDER, readConfined } from '../../skill/tests/places';
import { formatNamed, readDataFile } from '../../skill/tests/read';
import { likeliestMeant } from '../likeliest-meant';
import { declaredPluginsOf } from '../plugins';
import type { Registry } from '../registry';
import { isGenericName, skillByInitials, skillInPath, type SkillNamed } from './names';
import { isSkillFolder } from './search';

// Taken from the text, so that a file that does not parse still finds its skill.
const SUBJECT = /(?:^skill(?:_name)?|"skill_name"|^\{\s*"skill")[ \t]*:[ \t]*["']?([^\s"',#]+)/m;

/** A folder that keeps tests for the skills below it. */
export interface Home {
  readonly registry: Registry;
  readonly boundary: string;
  readonly folder: string;
  readonly skillNamed: SkillNamed;
}

type Reader = (skill: Skill) => TestFile | undefined;

/** A file outside its skills' own test folders. */
export interface SharedFile {
  readonly home: Home;
  readonly source: SourceFile;
  readonly mapping?: FieldMapping;
}

export function sharedFileAt(home: Home, path: string, mapping?: FieldMapping): SharedFile[] {
  const source = readConfined(home.registry.workspace, home, path);
  return source ? [{ home, source, mapping }] : [];
}

/** Undefined if the file has no cases of the skill. It is parsed once, however many skills it tests. */
export function readerFor(skill: Skill, { home, source, mapping }: SharedFile): Reader | undefined {
  return readersBySkill(home, source, mapping).get(skill.file);
}

const readersBySkill = derived(
  (home: Home, source: SourceFile, mapping: FieldMapping | undefined) =>
    new Map(readersOf(home, source, mapping).map(([skill, reader]) => [skill.file, reader])),
);

function readersOf(home: Home, source: SourceFile, mapping: FieldMapping | undefined): [Skill, Reader][] {
  const { registry, folder, skillNamed } = home;
  const context: SuiteContext = { place: relativePath(folder, source.path), mapping, skillNamed };
  const isNamed = formatNamed(nameOf(source.path)) !== undefined;
  if (!isNamed && !mayBeSuite(source, context)) return [];
  const document = parseData(source);
  const isSound = document.faults.length === 0;
  const suite = isSound ? suiteOf(document, context) : undefined;
  const declared = SUBJECT.exec(legibleText(source))?.[1];
  const below = registry.skills.filter((skill) => isInside(folder, skill.folder));
  const namesakes = (name: string | undefined): Skill[] =>
    registry.named(name ?? '').filter((skill) => isInside(folder, skill.folder));
  const isOnlySkills = below.every(({ name }) => name === below[0]?.name) && declared === undefined;
  const isGeneric = context.place.split('/').every(isGenericName);
  // Beside a project's own `.claude/skills`, evals are likelier to be about the project.
  const isShipped =
    suite !== undefined &&
    !below.some((skill) => hostFolderOf(skill.folder)) &&
    (isNamed || context.place.includes('eval'));
  const owner =
    skillNamed(mapping?.skill ?? '') ??
    (isNamed || !isSound ? skillNamed(declared ?? '') : undefined) ??
    skillInPath(context.place, skillNamed) ??
    (isOnlySkills && (mapping ?? (isGeneric && (suite?.isRouting || isShipped)))
      ? below[0]?.name
      : undefined) ??
    (suite?.isRouting && !suite.statements.some(({ isAboutSkills }) => isAboutSkills)
      ? skillByInitials(
          nameOf(source.path),
          below.map(({ name }) => name),
        )
      : undefined);
  const assignments = suite ? assign(suite, owner) : [];
  const tested = new Set(assignments.map(({ skill }) => skill).filter((name) => namesakes(name).length > 0));

  // Among fixtures, only a file about several of the project's own skills is a test.
  const isMaterial = !mapping && MATERIAL_FOLDER.test(nameOf(parentOf(source.path)).replace(/^\W/, ''));
  if (isMaterial && !(suite?.isRouting && tested.size > 1)) return [];
  const readWhole: Reader = (skill) => readDataFile(skill, source, context, document);
  if (namesakes(owner).length > 0 && [...tested].every((name) => name === owner))
    return (isNamed ? namesakes(owner) : likeliestMeant(namesakes(owner), folder)).map((skill) => [
      skill,
      readWhole,
    ]);

  // What fits no skill goes to the first, so that it is not lost. Its skill may be unread if only part was searched.
  const roots = registry.roots.filter(({ path, isShallow }) => !isShallow && isInside(path, folder));
  const first = (): Skill[] => {
    if (!registry.reaches(parentOf(source.path), roots)) return [];
    // A case is routed among its holder's neighbours, and a plugin's tests are about what it ships.
    const shipped = below.find((skill) => declaredPluginsOf(registry, skill).length > 0);
    return shipped ? [shipped] : below.slice(0, 1);
  };
  if (
    suite &&
    (tested.size > 0 || (suite.isRouting && assignments.some(({ expect }) => expect?.kind === 'none')))
  ) {
    const holderOf = ({ skill }: Assignment): Skill | undefined =>
      likeliestMeant(namesakes(skill), folder)[0];
    const groups = groupBy(assignments, holderOf);
    for (const skill of groups.has(undefined) ? first() : [])
      groups.set(
        skill,
        assignments.filter((one) => (holderOf(one) ?? skill) === skill),
      );
    return [...groups].flatMap(([holder, own]): [Skill, Reader][] =>
      holder ? [[holder, (skill) => casesFrom(skill, suite, own)]] : [],
    );
  }
  const isBrokenSuite = !isSound && /should_?trigger|expected_?skill/i.test(legibleText(source));
  // A folder that is itself a skill reads these files as its own.
  const isOwn = !mapping && isSkillFolder(registry, folder);
  const isStray = !isOwn && (isNamed || isBrokenSuite || suite?.isRouting === true || mapping !== undefined);
  return isStray ? first().map((skill) => [skill, (one) => strayOf(one, readWhole(one))]) : [];
}

function strayOf(skill: Skill, file: TestFile | undefined): TestFile | undefined {
  if (!file?.cases.length) return undefined;
  const message = l10n.t(
    'This test file belongs to no skill, so nothing in it runs. Move it into a skill, name its skill under "tests" in skilldesk.yaml, or add it to "exclude" there.',
  );
  const stray = unreadableFile(skill, file.source, file.problems[0]?.message ?? message);
  // The skill only carries the file, so results name its folder instead.
  const { path } = file.source;
  return {
    ...stray,
    cases: stray.cases.map((one) => ({ ...one, skill: nameOf(parentOf(path)), skillFile: path })),
  };
}
