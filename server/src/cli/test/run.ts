import { conversationsOf, countUnwritable } from '../../api/intents';
import { listTests, runConfirmingDoubts, runTests, type Against, type RunPlan } from '../../api/tests';
import { verdictOn } from '../../api/verdict';
import { UserError } from '../../base/faults';
import { toCorePath } from '../../base/paths';
import { noteMissingIntents } from '../intents';
import { noteLeftOut } from '../left-out';
import { select } from '../selection';
import { EXIT, printable, printError } from '../terminal';
import { runOptionsFrom, type TestFlags } from './flags';
import { printList } from './list';
import { checkOutputFiles, writeOutputs } from './output';
import { withProgress } from './progress';

export async function runTest(paths: readonly string[], flags: TestFlags): Promise<number> {
  const options = await runOptionsFrom(flags);
  const project = select(paths);
  noteLeftOut(project);
  const { skill: skills, kind: kinds, grep: text, shard } = flags;
  const { cases, whyNone } = listTests(project, { skills, kinds, text, shard });
  if (flags.list) {
    printList(cases, flags.format);
    if (whyNone) throw new UserError(whyNone);
    return EXIT.passed;
  }

  checkOutputFiles(flags);
  if (flags.intents) noteMissingIntents(countUnwritable(project, conversationsOf(cases), options.engines));
  const against = flags.against === undefined || whyNone ? undefined : againstOf(flags.against);
  const run = flags.confirmDoubts ? runConfirmingDoubts : runTests;
  const testOptions = { ...options, against, withIntents: flags.intents, onPlan: announce };
  const results = await withProgress(cases.length, (events) =>
    run(project, cases, { ...testOptions, ...events }),
  );
  // An empty run is written too, so that no earlier file passes for this run's.
  await writeOutputs(project, results, flags);
  if (whyNone) throw new UserError(whyNone);
  const { status, notes } = verdictOn(results, flags);
  for (const note of notes) printError(printable(note));
  return EXIT[status];
}

function againstOf(name: string): Against {
  return /\.json$/i.test(name) ? { savedRun: toCorePath(name), name } : { ref: name };
}

function announce({ model, requests, agentRuns = [] }: RunPlan): void {
  for (const { agent, runs } of agentRuns)
    printError(`Eval runs in ${printable(agent)}, on your account: ${runs}.`);
  if (requests > 0)
    printError(`Requests to ${printable(model)}: about ${requests}, less any that are cached.`);
}
