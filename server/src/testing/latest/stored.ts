import { STATUSES } from '../result';
import { ENGINES } from './engine';
import type { CaseRecord, RecordedResult } from './records';
import type { WrittenFile } from './script-files';
import type { ResultStore } from './store';

const FORMAT_VERSION = 1;

interface StoredResults {
  readonly version: typeof FORMAT_VERSION;
  readonly records: readonly CaseRecord[];
  readonly written: readonly (readonly [path: string, file: WrittenFile])[];
}

/** Leaves out prompts, replies, and the scripts' input and output: they are large, and may hold secrets. */
export function serializeResults(store: ResultStore): string {
  const withoutTrace = (recorded: RecordedResult): RecordedResult => {
    const { intent, candidates, grades } = recorded.result.trace;
    const trials = recorded.result.trace.trials?.map((trial) => ({
      ...trial,
      transcript: undefined,
      files: undefined,
    }));
    return { ...recorded, result: { ...recorded.result, trace: { intent, candidates, grades, trials } } };
  };
  const records = store.records.map(({ latest, earlierVerdict, ...record }) => ({
    ...record,
    latest: withoutTrace(latest),
    earlierVerdict: earlierVerdict && withoutTrace(earlierVerdict),
  }));
  const stored: StoredResults = { version: FORMAT_VERSION, records, written: [...store.files.written] };
  return JSON.stringify(stored);
}

/** Throws, and leaves the store as it is, for a damaged text or another version's. */
export async function restoreResults(store: ResultStore, text: string): Promise<void> {
  const { z } = await import('zod');
  const recorded = z.object({
    result: z.looseObject({
      status: z.enum(STATUSES),
      message: z.string(),
      durationMs: z.number(),
      trace: z.looseObject({}),
    }),
    engine: z.enum(ENGINES),
    setup: z.looseObject({ engine: z.string(), host: z.string() }),
    startedAt: z.string(),
    content: z.string(),
    fingerprint: z.string(),
    isRestored: z.boolean().default(true),
  });
  const record = z.object({
    name: z.string(),
    content: z.string(),
    hasNamesakes: z.boolean(),
    skillFile: z.string(),
    file: z.string(),
    unlisted: z.object({ id: z.string(), name: z.string() }).optional(),
    latest: recorded,
    earlierVerdict: recorded.optional(),
  });
  const shape = z.object({
    version: z.literal(FORMAT_VERSION),
    records: z.array(record),
    written: z.array(z.tuple([z.string(), z.object({ left: z.string(), countsAs: z.string() })])),
  });
  const { records, written } = shape.parse(JSON.parse(text)) as unknown as StoredResults;
  store.records = records;
  for (const [path, file] of written) store.files.written.set(path, file);
}
