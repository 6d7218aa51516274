import * as l10n from '@vscode/l10n';
import type { Registry } from '../registry';
import { derived } from '../../base/derived';
import { derivedFrom } from '../derived';
import type { Skill } from '../../skill/skill';
import { groupBy } from '../../base/group-by';
import { isInside, nameOf, parentOf, relativePath } from '../../base/paths';
import type { SourceFile } from '../../base/source';
import type { TestCase } from '../../skill/tests/case';
import { readExamples } from '../../skill/tests/examples';
import { unreadableFile, type TestFile, type TestProblem } from '../../skill/tests/file';
import { CASE_FILE, PROMPT_FILE, readConfined } from '../../skill/tests/places';
import { readPluginCase } from '../../skill/tests/plugin-case';
import { readPluginEval } from '../../skill/tests/plugin-evals';
import { readDataFile } from '../../skill/tests/read';
import { ownCandidates } from './search';
import { pluginCasesAround, sharedCandidates, strayFiles } from './shared';
import { isUnitTestName, readUnitFile } from '../../skill/tests/unit';
import { likelyMeant } from '../../skill/tests/values';

/** The same array until one of the files changes. Nothing is run to find them. */
export function testFilesOf(registry: Registry, skill: Skill): readonly TestFile[] {
  const found = foundFilesOf(registry, skill);
  // Typing in a file outside every skill changes no input of the registry.
  const isEdited = ({ path, text }: SourceFile): boolean =>
    readConfined(registry.workspace, skill, path)?.text !== text;
  if (found.sharedSources.some(isEdited)) Object.assign(found, findFiles(registry, skill));
  return found.files;
}

const foundFilesOf = derivedFrom('layout', findFiles);
// Any change in the skill's folder makes a new `Skill`.
const ownFilesOf = derived(readOwnFiles);
const skillsByParent = derivedFrom('skills', ({ skills }) =>
  groupBy(skills, ({ folder }) => parentOf(folder)),
);

function findFiles(
  registry: Registry,
  skill: Skill,
): { files: readonly TestFile[]; sharedSources: SourceFile[] } {
  const read = (path: string): SourceFile | undefined => readConfined(registry.workspace, skill, path);
  const own = ownFilesOf(registry, skill);
  const { files: paths, closed } = sharedCandidates(registry, skill);
  const sharedSources = paths.flatMap((path) => read(path) ?? []);
  const shared = [
    ...sharedSources.map((source) => readDataFile(skill, source)),
    ...closed.map((folder) => unreadableFile(skill, folder)),
    ...strayFiles(registry, skill).map((path) => readStray(skill, read(path))),
    ...pluginCasesAround(registry, skill).map((pluginCase) =>
      readPluginEval(skill, skillsByParent(registry).get(parentOf(skill.folder)) ?? [skill], pluginCase),
    ),
  ].filter((file) => file !== undefined);
  return { files: shared.length > 0 ? [...own, ...shared] : own, sharedSources };
}

function readOwnFiles(registry: Registry, skill: Skill): TestFile[] {
  const { workspace } = registry;
  const { files: paths, closed } = ownCandidates(registry, skill);
  const files = paths.map((path) => {
    if ([PROMPT_FILE, CASE_FILE].includes(nameOf(path))) {
      const pluginCase = readPluginCase(workspace, skill, parentOf(path));
      return pluginCase?.source.path === path ? readPluginEval(skill, [skill], pluginCase) : undefined;
    }
    const source = readConfined(workspace, skill, path);
    return source && (isUnitTestName(nameOf(path)) ? readUnitFile : readDataFile)(skill, source);
  });
  return [...readExamples(skill), ...files, ...closed.map((folder) => unreadableFile(skill, folder))].filter(
    (file) => file !== undefined,
  );
}

function readStray(skill: Skill, source: SourceFile | undefined): TestFile | undefined {
  const file = source && readDataFile(skill, source);
  if (!file?.cases.length) return undefined;
  const message = l10n.t(
    'This test file belongs to no skill, so nothing in it runs. Move it into a skill, or add its folder to "exclude" in skilldesk.yaml.',
  );
  return unreadableFile(skill, file.source, file.problems[0]?.message ?? message);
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
      const boundary = registry.roots.find((root) => isInside(root.path, path))?.boundary ?? folder;
      const name = relativePath(boundary, path) || '.';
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
        suggestion: likelyMeant(text, ['none', 'other', ...registry.skills.map(({ name }) => name)]),
      })),
  ]);
}

export function describeUnknownExpectation(name: string): string {
  return l10n.t(
    'No skill is named "{0}", so this case cannot be measured. Expect an existing skill, "none" or "other".',
    name,
  );
}
