import * as l10n from '@vscode/l10n';
import { defaultHost } from '../../catalog/catalog';
import type { Skill } from '../../skill/skill';
import { isRoutingCase, type TestCase } from '../../skill/tests/case';
import type { RunOptions } from '../options';
import type { CaseResult, TestRun } from '../result';
import { runCases } from '../run';
import { isInside } from '../../base/paths';
import type { PastProject } from './past-project';
import { runOldScripts } from './scripts/old-scripts';
import type { ProjectVersion } from './scripts/version';
import { unmeasured } from './pairs';

/**
 * Repeats today's run of the cases on the old skills. It leaves out those about a skill that did not exist yet, and
 * one that could not really run on the old skill is `errored`, with the cause. Results use the skills' names of today.
 */
export async function runOnPastSkills(
  project: PastProject,
  cases: readonly TestCase[],
  after: TestRun,
  chosen: RunOptions,
): Promise<TestRun> {
  const { today } = project;
  const options = { ...chosen, host: chosen.host ?? defaultHost(today) };
  const past = project.versionFor(cases);
  const tested = new Set(cases.flatMap(({ skillFile }) => today.ownerOf(skillFile) ?? []));
  const blockers = await project.blockers(past, [...tested]);
  const blockerOf = ({ skillFile }: TestCase): string | undefined => {
    const skill = today.ownerOf(skillFile);
    return skill && blockers.get(skill);
  };
  const oldCases = cases.flatMap((one) => (blockerOf(one) ? [] : (asOldCase(project, one, past) ?? [])));
  const startsScript = ({ kind }: TestCase): boolean =>
    options.scripts !== undefined &&
    (kind === 'run' || kind === 'unit' || (kind === 'e2e' && !!options.engines?.chat));

  const run = await runCases(
    past.registry,
    oldCases.filter((one) => !startsScript(one)),
    options,
  );
  const todays = new Map(after.results.map((result) => [result.case.id, result]));
  const scripts = await runOldScripts(project, past, oldCases.filter(startsScript), todays, options);
  const olds = new Map([...run.results, ...scripts].map((result) => [result.case.id, result]));

  const names = new Map(today.skills.map((skill) => [project.formerOf(skill, past)?.name, skill.name]));
  const nameToday = (name: string | null): string | null => name && (names.get(name) ?? name);
  const results = after.results.flatMap(({ case: testCase }): CaseResult | [] => {
    const old = olds.get(testCase.id);
    if (!old) {
      const reason =
        blockerOf(testCase) ??
        (asOldCase(project, testCase, past) && l10n.t('This test did not run on the old skill.'));
      return reason ? unmeasured(testCase, reason) : [];
    }
    const routing = old.routing && {
      ...old.routing,
      chosen: nameToday(old.routing.chosen),
      choices: old.routing.choices.map(nameToday),
    };
    return { ...old, case: testCase, routing };
  });
  return { ...run, isCancelled: results.some(({ isCancelled }) => isCancelled), results };
}

function asOldCase(project: PastProject, testCase: TestCase, past: ProjectVersion): TestCase | undefined {
  const formerOf = (skill: Skill | undefined): Skill | undefined => skill && project.formerOf(skill, past);
  const skill = project.today.ownerOf(testCase.skillFile);
  const former = formerOf(skill);
  if (!skill || !former) return undefined;
  const { file } = testCase;
  const place = {
    skill: former.name,
    skillFile: former.file,
    file: isInside(skill.folder, file) ? former.folder + file.slice(skill.folder.length) : file,
  };
  if (!isRoutingCase(testCase) || testCase.expect.kind !== 'skill') return { ...testCase, ...place };
  const expected = project.today.resolve(testCase.expect.name, skill);
  // Where the expected skill has since been deleted, the case passed then and is broken now.
  const name = expected ? formerOf(expected)?.name : testCase.expect.name;
  return name === undefined ? undefined : { ...testCase, ...place, expect: { ...testCase.expect, name } };
}
