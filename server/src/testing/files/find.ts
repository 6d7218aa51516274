import * as l10n from '@vscode/l10n';
import type { Registry } from '../../registry/registry';
import type { Skill } from '../../skill/skill';
import { isInside, nameOf } from '../../workspace/paths';
import type { TestCase } from '../case';
import type { TestFile, TestProblem } from './file';
import { candidatePaths } from './places';
import { readDataFile } from './read';
import { readExamples } from './triggers';
import { isUnitTestName, readUnitFile } from './unit';
import { likelyMeant } from './values';

interface Kept {
  readonly layoutRevision: number;
  readonly files: readonly TestFile[];
  /** The text of each file outside the skill's folder, whose edits do not make a new `Skill`. */
  readonly outside: ReadonlyMap<string, string | undefined>;
}

const keptBySkill = new WeakMap<Skill, Kept>();

/** The same array until one of the files changes. Nothing is run to find them. */
export function testFilesOf(registry: Registry, skill: Skill): readonly TestFile[] {
  const { workspace, layoutRevision } = registry;
  const kept = keptBySkill.get(skill);
  const isCurrent =
    kept?.layoutRevision === layoutRevision &&
    [...kept.outside].every(([path, text]) => workspace.read(path)?.text === text);
  if (isCurrent) return kept.files;

  const sources = candidatePaths(registry, skill).flatMap((path) => workspace.read(path) ?? []);
  const files = [
    readExamples(skill),
    ...sources.map((source) =>
      (isUnitTestName(nameOf(source.path)) ? readUnitFile : readDataFile)(skill, source),
    ),
  ].filter((file) => file !== undefined);
  const outside = new Map(
    sources.filter(({ path }) => !isInside(skill.folder, path)).map(({ path, text }) => [path, text]),
  );
  keptBySkill.set(skill, { layoutRevision, files, outside });
  return files;
}

export function casesOf(registry: Registry, skill: Skill): TestCase[] {
  return testFilesOf(registry, skill).flatMap((file) => file.cases);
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
