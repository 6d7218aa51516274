import * as l10n from '@vscode/l10n';
import type { TestCase } from '../../../skill/tests/case';
import type { RunOptions } from '../../options';
import { isDecided, type CaseResult } from '../../result';
import { groupBy } from '../../../base/group-by';
import type { PastProject } from '../past-project';
import { unmeasured } from '../pairs';
import { whyCopyIsUnreliable, whyFailureIsUnreliable } from './reliability';
import { planFor, runInCopy, type CopyRun, type ProjectVersion } from './version';

/**
 * Runs cases on the old scripts, and keeps a result only if it is the old skill's and not the copy's.
 * Checking that runs a script up to twice more, so it is done only where a side did not pass.
 */
export async function runOldScripts(
  project: PastProject,
  past: ProjectVersion,
  cases: readonly TestCase[],
  todays: ReadonlyMap<string, CaseResult>,
  options: RunOptions,
): Promise<CaseResult[]> {
  if (cases.length === 0) return [];
  const run = await runInCopy(past, cases, options);
  const results = new Map(run.results);
  const pairs = [...results].flatMap(([id, old]) => {
    const today = todays.get(id);
    return today && isDecided(today) && (old.status !== 'passed' || today.status !== 'passed')
      ? [{ old, today }]
      : [];
  });
  const rerun = async (version: ProjectVersion, some: readonly CaseResult[]): Promise<CopyRun | undefined> =>
    some.length > 0
      ? runInCopy(version, some.map(withoutModel), { ...options, onResult: undefined })
      : undefined;

  const unpassed = pairs.filter(({ old }) => old.status !== 'passed' && reachedScript(old));
  const unpassedOld = unpassed.map(({ old }) => old);
  const unpassedCases = unpassed.map(({ today }) => today.case);
  const withUntracked =
    unpassed.length > 0 ? await project.versionWithUntrackedFiles(unpassedCases) : undefined;
  const retries = withUntracked && (await rerun(withUntracked, unpassedOld));
  const controlled = pairs.map(({ today }) => today).filter(reachedScript);
  const controls = await rerun(project.present, controlled);

  for (const group of groupBy(pairs, ({ old }) => old.case.skillFile).values()) {
    const oldCases = group.map(({ old }) => old.case);
    const own = await planFor(past, oldCases);
    for (const { old, today } of group) {
      const { id } = old.case;
      const retry = retries?.results.get(id);
      const kept =
        retry?.status === 'passed'
          ? { ...old, status: retry.status, message: retry.message, diff: undefined }
          : old;
      const reason =
        (isDecided(kept) && reachedScript(today)
          ? whyCopyIsUnreliable(controls?.results.get(id), kept, today)
          : undefined) ??
        (kept !== old && today.status === 'passed'
          ? l10n.t(
              'The old script passes only with files that are not committed, so it may never have been broken. Commit them to compare.',
            )
          : undefined) ??
        (kept.status === 'failed' && reachedScript(kept)
          ? whyFailureIsUnreliable(past, run, own, kept, today)
          : undefined);
      results.set(id, reason === undefined ? kept : unmeasured(old.case, reason));
    }
  }
  return [...results.values()];
}

/** False where a request was misrouted, or a contract refused the input. */
function reachedScript({ case: { kind }, trace }: CaseResult): boolean {
  return kind === 'unit' || (trace.steps?.length ?? 0) > 0;
}

/** The script's part of an end-to-end case, with the arguments that the model has already chosen. */
function withoutModel({ case: testCase, trace }: CaseResult): TestCase {
  return testCase.kind === 'e2e' ? { ...testCase, kind: 'run', input: trace.arguments ?? {} } : testCase;
}
