import * as l10n from '@vscode/l10n';
import { closestTo } from '../../formats/closest';
import type { Registry } from '../registry';
import { derived } from '../../base/derived';
import { derivedFrom, derivedFromFile } from '../derived';
import type { Skill } from '../../skill/skill';
import { nameOf, parentOf, relativePath } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import type { TestCase } from '../../skill/tests/case';
import { readExamples } from '../../skill/tests/examples';
import { unreadableFile, type TestFile, type TestProblem } from '../../skill/tests/file';
import { CASE_FILE, CRITERIA_FILE, PROMPT_FILE, readConfined } from '../../skill/tests/places';
import { readPluginCase } from '../../skill/tests/plugin-case';
import { readPluginEval } from '../../skill/tests/plugin-evals';
import { readDataFile } from '../../skill/tests/read';
import { boundaryOf } from '../roots';
import { isExcluded, mappingOf } from './mapped';
import { skillNamedIn, type SkillNamed } from './names';
import { pluginEvalsOf } from './plugin-cases';
import { DATA_FILE, isTestFolder, ownCandidates } from './search';
import { sharedCandidates, sharedFilesOf } from './shared';
import { isUnitTestAmongScripts, isUnitTestName, readUnitFile } from '../../skill/tests/unit';
import { withOwnNames } from './plugin-scope';
import { readerFor } from './shared-file';

/** The same array until one of the files changes. Nothing is run to find them. */
export function testFilesOf(registry: Registry, skill: Skill): readonly TestFile[] {
  const skillNamed = skillNamedIn(registry);
  const shared = sharedOf(registry, skillNamed, skill);
  return allFilesOf(
    registry,
    skillNamed,
    skill,
    ...shared.files.map(({ source }) => asEdited(registry, skill, source)),
  );
}

/** Typing in a file outside every skill changes no input of the registry, so its text is compared. */
function asEdited(registry: Registry, skill: Skill, found: SourceFile): SourceFile {
  const isSame = readConfined(registry.workspace, skill, found.path)?.text === found.text;
  return isSame ? found : (editedFileAt(registry, found.path) ?? found);
}

const editedFileAt = derivedFromFile(({ workspace }, path) => workspace.read(path));

/** The files outside the skill that may test it, and the folders there that could not be searched. */
const sharedOf = derivedFrom('layout', (registry, skillNamed: SkillNamed, skill: Skill) => {
  const { files: paths, closed } = sharedCandidates(registry, skill, skillNamed);
  const named = paths
    .filter((path) => isUnclaimed(registry, skill, path))
    .flatMap((path) => readConfined(registry.workspace, skill, path) ?? [])
    .map((source) => ({ source, read: (text: SourceFile) => readSkillsData(skill, text, skillNamed) }));
  const others = sharedFilesOf(registry, skill, skillNamed).map((file) => ({
    source: file.source,
    read: (source: SourceFile) => readerFor(skill, { ...file, source })?.(skill),
  }));
  return { files: [...named, ...others], closed };
});

/** `sources` are the shared files as they are now. */
const allFilesOf = derivedFrom(
  'layout',
  (registry, skillNamed: SkillNamed, skill: Skill, ...sources: SourceFile[]) => {
    const own = ownFilesOf(registry, skillNamed, skill);
    const { files, closed } = sharedOf(registry, skillNamed, skill);
    const shared = [
      ...sources.map((source, position) => files[position]?.read(source)),
      ...closed.map((folder) => unreadableFile(skill, folder)),
      ...pluginEvalsOf(registry, skill),
    ].filter((file) => file !== undefined);
    return withOwnNames(registry, skill, shared.length > 0 ? [...own, ...shared] : own);
  },
);

// Any change in the skill's folder makes a new `Skill`.
const ownFilesOf = derived(readOwnFiles);

function readOwnFiles(registry: Registry, skillNamed: SkillNamed, skill: Skill): TestFile[] {
  const { workspace } = registry;
  const { files: paths, closed } = ownCandidates(registry, skill);
  const files = paths
    .filter((path) => isUnclaimed(registry, skill, path))
    .map((path) => {
      const pluginCase =
        ([PROMPT_FILE, CASE_FILE].includes(nameOf(path)) || CRITERIA_FILE.test(nameOf(path))) &&
        readPluginCase(workspace, skill, parentOf(path));
      if (pluginCase)
        return pluginCase.source.path === path ? readPluginEval(skill, [skill], pluginCase) : undefined;
      const source = nameOf(path) === PROMPT_FILE ? undefined : readConfined(workspace, skill, path);
      if (!source || !isUnitTestName(nameOf(path)))
        return source && readSkillsData(skill, source, skillNamed);
      const isInTests = relativePath(skill.folder, path).split('/').some(isTestFolder);
      return isInTests || isUnitTestAmongScripts(source) ? readUnitFile(skill, source) : undefined;
    });
  return [...readExamples(skill), ...files, ...closed.map((folder) => unreadableFile(skill, folder))].filter(
    (file) => file !== undefined,
  );
}

function readSkillsData(skill: Skill, source: SourceFile, skillNamed: SkillNamed): TestFile | undefined {
  const place = relativePath(skill.folder, source.path);
  return readDataFile(skill, source, { place, skillNamed, mapping: undefined });
}

/** `skilldesk.yaml` neither excludes the file nor says how to read it. */
function isUnclaimed(registry: Registry, skill: Skill, path: string): boolean {
  const config = registry.configOf(skill);
  return !isExcluded(config, path) && !(DATA_FILE.test(nameOf(path)) && mappingOf(config, path));
}

export function casesOf(registry: Registry, skill: Skill): TestCase[] {
  return testFilesOf(registry, skill).flatMap((file) => file.cases);
}

/** What the search for skills could not read may hold tests too. Those that `listed` stands for are left out. */
export function gapCases(registry: Registry, listed: readonly TestCase[]): TestCase[] {
  const known = new Set(listed.map(({ file }) => file));
  return registry.gaps
    .filter(({ source }) => !known.has(source.path))
    .map(({ source: { path }, folder, message }) => {
      const name = relativePath(boundaryOf(registry, folder), path) || '.';
      const id = `${name}#broken`;
      return {
        kind: 'broken',
        id,
        name,
        skill: nameOf(folder),
        skillFile: path,
        file: path,
        line: 1,
        message,
      };
    });
}

/** What keeps any of the skill's cases from running, an `expect` that names no skill included. */
export function testProblemsOf(registry: Registry, skill: Skill): TestProblem[] {
  return testFilesOf(registry, skill).flatMap(({ problems, mentions }) => [
    ...problems,
    ...mentions
      .filter(({ role, text }) => role === 'expect' && registry.named(text).length === 0)
      .map(({ source, span, text }) => ({
        source,
        span,
        message: describeUnknownExpectation(text),
        suggestion: closestTo(text, ['none', 'other', ...registry.skills.map(({ name }) => name)]),
      })),
  ]);
}

export function describeUnknownExpectation(name: string): string {
  return l10n.t(
    'No skill is named "{0}", so this case cannot be measured. Expect an existing skill, "none" or "other".',
    name,
  );
}
