import * as l10n from '@vscode/l10n';
import fs from 'node:fs/promises';
import { parseExact } from '../formats/exact';
import { UserError } from '../base/faults';
import { joinPath, nameOf, parentOf, relativePath } from '../base/paths';
import { CASE_KINDS, type TestCase } from '../skill/tests/case';
import { metricsOf } from './metrics';
import { RUN_FORMAT_VERSION, STATUSES, type CaseResult, type ModelCall, type TestRun } from './result';

// In JSON a case and its result are one object, paths are relative, and each preamble is written once.

type SavedCall = Omit<ModelCall, 'preamble'> & { readonly preamble: number };
type SavedCase = TestCase &
  Omit<CaseResult, 'case' | 'trace'> & {
    readonly trace: Omit<CaseResult['trace'], 'calls'> & { readonly calls?: readonly SavedCall[] };
  };

interface SavedRun extends Omit<TestRun, 'results'> {
  readonly cases: readonly SavedCase[];
  readonly preambles: readonly string[];
}

/** What `--format json` prints and a saved run holds. Paths are relative to `folder`. */
export function runAsJson({ results, ...run }: TestRun, folder: string): object {
  const preambles = new Map<string, number>();
  const indexOf = (preamble: string): number =>
    preambles.get(preamble) ?? preambles.set(preamble, preambles.size).size - 1;
  const cases = results.map((result): SavedCase => {
    const relative = withPaths(result, (path) => relativePath(folder, path));
    const { case: testCase, status, message, trace, ...rest } = relative;
    const { skill, kind, name } = testCase;
    const calls = trace.calls?.map((call) => ({ ...call, preamble: indexOf(call.preamble) }));
    return Object.assign({ skill, kind, name, status, message }, testCase, rest, {
      trace: { ...trace, calls },
    });
  });
  return { ...run, metrics: metricsOf(results), cases, preambles: [...preambles.keys()] };
}

/** Not through a `Workspace`: with its traces, a run may be far larger than any file of a skill. */
export async function readSavedRun(path: string, cases: readonly TestCase[]): Promise<TestRun> {
  const bytes = await fs.readFile(path).catch(() => {
    throw new UserError(l10n.t('The saved run {0} could not be opened. Check the path.', path));
  });
  const run = await parseRun(new TextDecoder().decode(bytes), parentOf(path), nameOf(path));
  // Against another project's run every case would be new, which must not pass for "nothing regressed".
  const ids = new Set(cases.map(({ id }) => id));
  if (run.results.some((result) => ids.has(result.case.id))) return run;
  throw new UserError(
    l10n.t(
      'The saved run has none of the current cases, so there is nothing to compare. Choose a run of these skills.',
    ),
  );
}

/** Reads what `runAsJson` gave. `name` is what an error calls the file. */
export async function parseRun(text: string, folder: string, name: string): Promise<TestRun> {
  const { cases, preambles, version, startedAt, durationMs, setup, isCancelled } = await checked(text, name);
  const results = cases.map((saved): CaseResult => {
    const { status, message, isCancelled, diff, rival, routing, tally, gain, ...withoutOutcome } = saved;
    const { durationMs, trace, setup, isOutOfDate, doubt, confidence, ...rest } = withoutOutcome;
    const calls = trace.calls?.map((call) => ({ ...call, preamble: preambles[call.preamble] ?? '' }));
    const outcome = { status, message, isCancelled, diff, rival, routing, tally, gain, setup, isOutOfDate };
    const testCase = rest.kind === 'broken' ? { ...rest, message } : rest;
    const result = { case: testCase, ...outcome, doubt, confidence, durationMs, trace: { ...trace, calls } };
    return withPaths(result, (path) => joinPath(folder, path));
  });
  return { version, startedAt, durationMs, setup, isCancelled, results };
}

async function checked(text: string, name: string): Promise<SavedRun> {
  const { z } = await import('zod');
  const choice = z.string().nullable();
  const savedCase = z
    .looseObject({
      id: z.string(),
      name: z.string(),
      skill: z.string(),
      skillFile: z.string(),
      file: z.string(),
      kind: z.enum([...CASE_KINDS, 'broken']),
      expect: z.looseObject({ kind: z.enum(['skill', 'none', 'other']) }).optional(),
      status: z.enum(STATUSES),
      message: z.string(),
      rival: z.looseObject({ file: z.string() }).optional(),
      routing: z.looseObject({ choices: z.array(choice), chosen: choice }).optional(),
      tally: z.object({ right: z.number(), runs: z.number() }).optional(),
      trace: z.looseObject({ calls: z.array(z.looseObject({ preamble: z.number() })).optional() }),
    })
    .refine(({ kind, expect }) => kind !== 'routing' || expect);
  const shape = z.looseObject({
    version: z.literal(RUN_FORMAT_VERSION),
    setup: z.looseObject({ engine: z.string(), host: z.string(), strategy: z.string() }),
    cases: z.array(savedCase),
    preambles: z.array(z.string()),
  });
  try {
    return shape.parse(parseExact(text)) as unknown as SavedRun;
  } catch {
    throw new UserError(
      l10n.t(
        '{0} is not a test run that this version of Skilldesk can read. Save the run again, as with "skilldesk test --format json".',
        name,
      ),
    );
  }
}

function withPaths(result: CaseResult, convert: (path: string) => string): CaseResult {
  const { case: testCase, rival } = result;
  return {
    ...result,
    case: { ...testCase, file: convert(testCase.file), skillFile: convert(testCase.skillFile) },
    rival: rival && { ...rival, file: convert(rival.file) },
  };
}
