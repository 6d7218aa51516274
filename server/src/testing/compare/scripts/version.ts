import type { Registry } from '../../../project/registry';
import type { Root } from '../../../project/roots';
import type { Skill } from '../../../skill/skill';
import { withCallees } from '../../affected';
import { skillOf } from '../../attempt';
import type { TestCase } from '../../../skill/tests/case';
import type { RunOptions } from '../../options';
import type { CaseResult } from '../../result';
import { runCases } from '../../run';
import { mapStrings } from '../../../runtime/secrets';
import type { TreeWorkspace } from '../../../project/git/tree-workspace';
import { CopyPlan } from './copy-plan';
import { TemporaryCopy } from './temporary-copy';

/** One version of the skills, and the files that it was read from. */
export interface ProjectVersion {
  readonly registry: Registry;
  readonly files: TreeWorkspace;
}

export interface CopyRun extends Pick<TemporaryCopy, 'changed' | 'missing'> {
  /** By case id. Their messages name the user's paths, not the copy's. */
  readonly results: ReadonlyMap<string, CaseResult>;
  readonly plan: CopyPlan;
}

export async function runInCopy(
  version: ProjectVersion,
  cases: readonly TestCase[],
  options: RunOptions,
): Promise<CopyRun> {
  const { registry, files } = version;
  const plan = (await planFor(version, cases)).withSmallRest();
  return TemporaryCopy.with(files, plan, async (copy) => {
    // Only a request is routed among all skills. A script needs its own skill, and those that it calls.
    const roots = cases.some(({ kind }) => kind === 'e2e')
      ? registry.roots
      : skillsUsedBy(registry, cases).map(rootAt);
    const placedRoots = roots.map((root) => ({
      ...root,
      path: copy.placeOf(root.path),
      boundary: copy.placeOf(root.boundary),
    }));
    const placed = cases.map((testCase) => ({
      ...mapStrings(testCase, (text) => copy.redirect(text)),
      id: testCase.id,
      name: testCase.name,
    }));
    const run = await runCases(registry.over(copy.workspace, placedRoots), placed, options);
    const results = run.results.map((result) => mapStrings(result, (text) => copy.restore(text)));
    const { changed, missing } = copy;
    return { results: new Map(results.map((result) => [result.case.id, result])), plan, changed, missing };
  });
}

export function planFor({ registry, files }: ProjectVersion, cases: readonly TestCase[]): Promise<CopyPlan> {
  const folders = skillsUsedBy(registry, cases).map(({ folder }) => folder);
  return CopyPlan.of(files, folders, cases.flatMap(inputsOf));
}

/** A root that holds just this skill. */
export function rootAt({ folder, boundary }: Skill): Root {
  return { path: folder, boundary, scope: 'project', isShallow: true };
}

function skillsUsedBy(registry: Registry, cases: readonly TestCase[]): Skill[] {
  const skills = cases.map((testCase) => skillOf(registry, testCase));
  return withCallees(registry, skills);
}

/** The texts that a case hands to its skill. Any of them may be a file's path. */
export function inputsOf(testCase: TestCase): string[] {
  if (testCase.kind === 'eval') return [...testCase.files];
  const texts: string[] = [];
  const given = testCase.kind === 'run' ? testCase.input : testCase.kind === 'e2e' && testCase.arguments;
  mapStrings(given, (text) => (texts.push(text), text));
  return texts;
}
