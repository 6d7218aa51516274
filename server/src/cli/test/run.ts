import { PastSkills } from '../../testing/compare/past-skills';
import type { TestCase } from '../../skill/tests/case';
import { casesOf, gapCases } from '../../project/tests/find';
import { runCases } from '../../testing/run';
import { filterCases, shardCases } from '../../testing/selection';
import { UserError } from '../../base/faults';
import { compareAgainst, openAgainst } from '../against';
import { select, type Selection } from '../selection';
import { EXIT, printable, printError } from '../terminal';
import { runOptionsFrom, type TestFlags } from './flags';
import { printList } from './list';
import { checkOutputFiles, writeOutputs } from './output';
import { announceRequests, withProgress } from './progress';
import { verdictOn, type TestResults } from './verdict';

export async function runTest(paths: readonly string[], flags: TestFlags): Promise<number> {
  const options = await runOptionsFrom(flags);
  const selection = select(paths);
  const { registry } = selection;
  const { cases, whyNone } = chooseCases(selection, flags);
  if (flags.list) {
    printList(cases, flags.format);
    if (whyNone) throw new UserError(whyNone);
    return EXIT.fine;
  }

  await checkOutputFiles(flags);
  const earlier =
    flags.against === undefined || whyNone ? undefined : await openAgainst(registry, flags.against);
  const runsTwice = earlier?.source instanceof PastSkills;
  announceRequests(registry, runsTwice ? [...cases, ...cases] : cases, options);
  const findings = await withProgress(cases.length, async (events): Promise<TestResults> => {
    const watched = { ...options, ...events };
    const run = await runCases(registry, cases, watched);
    return {
      run,
      comparison:
        earlier && !run.isCancelled ? await compareAgainst(earlier, cases, run, watched) : undefined,
    };
  });
  // An empty run is written too, so that no earlier file passes for this run's.
  await writeOutputs(findings, selection, flags);
  if (whyNone) throw new UserError(whyNone);
  const { exitCode, notes } = verdictOn(findings, flags);
  for (const note of notes) printError(printable(note));
  return exitCode;
}

/** A shard may be empty without fault, so `whyNone` speaks of all shards together. */
function chooseCases(
  { registry, skills }: Selection,
  flags: TestFlags,
): { cases: TestCase[]; whyNone?: string } {
  const unknown = flags.skill?.find((name) => !skills.some((skill) => skill.name === name));
  if (unknown !== undefined)
    throw new UserError(`There is no skill "${unknown}" under these paths. Check --skill.`);
  const listed = skills.flatMap((skill) => casesOf(registry, skill));
  const all = [...listed, ...gapCases(registry, listed)];
  const cases = filterCases(all, { skills: flags.skill, kinds: flags.kind, text: flags.grep });
  if (cases.length > 0) return { cases: flags.shard ? shardCases(cases, flags.shard) : cases };
  const whyNone =
    skills.length === 0
      ? 'No skill was found, so nothing was tested. Name a folder that holds skills.'
      : all.length === 0
        ? 'No test case was found, so nothing was tested. Add tests/skilltest.yaml to a skill.'
        : 'No case matches the filters, so nothing was tested. See the cases with --list.';
  return { cases, whyNone };
}
