import { derived } from '../base/derived';
import { isInside } from '../base/paths';
import { timeSlices } from '../base/time-slice';
import { casesOf, gapCases } from '../project/tests/find';
import type { TestFile } from '../skill/tests/file';
import { digestOf } from '../testing/latest/digest';
import { distinctTestFilesOf } from '../testing/selection';
import type { Project } from './project';
import { casesOfSkills } from './tests';
import type { Skill, TestCase } from './types';

/** A skill that has tests, or a file or folder that may hold one and could not be read. */
export interface Suite {
  readonly file: string;
  readonly name: string;
  readonly testFiles: readonly string[];
  readonly cases: number;
  /** How many of the cases could not be read. */
  readonly broken: number;
  /** Changes when any of its cases does. */
  readonly stamp: string;
}

export async function listSuites(project: Project): Promise<Suite[]> {
  const { registry, skills } = project;
  const suites: Suite[] = [];
  // The first listing reads folders, and must not hold up typing.
  const pause = timeSlices();
  for (const skill of skills) {
    suites.push(suiteOf(skill, distinctTestFilesOf(registry, skill, skills)));
    await pause();
  }
  for (const gap of gapsOf(project))
    suites.push({
      file: gap.file,
      name: gap.skill,
      testFiles: [],
      cases: 1,
      broken: 1,
      stamp: digestOf(gap),
    });
  return suites.filter(({ cases }) => cases > 0);
}

/** Each suite is named by its `file`. */
export function casesOfSuites(project: Project, files: readonly string[]): TestCase[] {
  const wanted = new Set(files);
  const gaps = gapsOf(project).filter(({ file }) => wanted.delete(file));
  const skills = [...wanted].flatMap((file) => project.registry.ownerOf(file) ?? []);
  return [...casesOfSkills(project, skills), ...gaps];
}

/** Not those among the user's own skills, nor those that a skill lists as its own broken case. */
function gapsOf({ registry, paths }: Project): TestCase[] {
  const owners = registry.gaps.flatMap(({ source }) => registry.ownerOf(source.path) ?? []);
  const listed = owners.flatMap((skill) => casesOf(registry, skill));
  return gapCases(registry, listed).filter(({ file }) => paths.some((folder) => isInside(folder, file)));
}

const suiteOf = derived(({ file, name }: Skill, files: readonly TestFile[]): Suite => {
  const cases = files.flatMap((each) => each.cases);
  const broken = cases.filter(({ kind }) => kind === 'broken').length;
  const testFiles = files.map(({ source }) => source.path);
  return { file, name, testFiles, cases: cases.length, broken, stamp: digestOf(cases) };
});
