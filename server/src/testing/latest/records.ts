import { groupBy } from '../../base/group-by';
import type { TestCase } from '../../skill/tests/case';
import type { CaseResult, RunSetup } from '../result';
import { isStrong, type Engine } from './engine';
import type { CaseIdentity } from './identity';

/** A result, with the engine and inputs that produced it. */
export interface RecordedResult {
  readonly result: Omit<CaseResult, 'case'>;
  readonly engine: Engine;
  readonly setup: RunSetup;
  /** ISO 8601. */
  readonly startedAt: string;
  /** A digest of the case as it was then. */
  readonly content: string;
  /** Empty when its inputs changed while it ran, so that nobody knows what it saw. */
  readonly fingerprint: string;
  /** Read back from storage, which keeps little of a trace. */
  readonly isRestored?: boolean;
}

export interface CaseRecord extends CaseIdentity {
  readonly skillFile: string;
  readonly file: string;
  /** Set for a unit test whose name is made as it runs, which no file lists. */
  readonly unlisted?: Pick<TestCase, 'id' | 'name'>;
  readonly latest: RecordedResult;
  /** The last result of a strong engine that was no error, when that is not `latest`. */
  readonly earlierVerdict?: RecordedResult;
}

/** One record for each case that has run. */
export class CaseRecords {
  private readonly byName: Map<string, CaseRecord[]>;

  constructor(records: readonly CaseRecord[] = []) {
    this.byName = groupBy(records, ({ name }) => name);
  }

  get all(): CaseRecord[] {
    return [...this.byName.values()].flat();
  }

  /** An edited case keeps its record, but only if no other case has its name. */
  find({ name, content, hasNamesakes }: CaseIdentity): CaseRecord | undefined {
    const records = this.byName.get(name) ?? [];
    return (
      records.find((record) => record.content === content) ??
      records.find((record) => !record.hasNamesakes && !hasNamesakes)
    );
  }

  add(fresh: Omit<CaseRecord, 'earlierVerdict'>): CaseRecord {
    const earlier = this.find(fresh);
    const verdict = [fresh.latest, earlier?.latest, earlier?.earlierVerdict].find(isVerdict);
    const record = { ...fresh, earlierVerdict: verdict === fresh.latest ? undefined : verdict };
    const namesakes = (this.byName.get(fresh.name) ?? [])
      .filter((other) => other !== earlier)
      .map((other) => (other.hasNamesakes ? other : { ...other, hasNamesakes: true }));
    this.byName.set(fresh.name, [...namesakes, record]);
    return record;
  }

  /** Without a replacement, deletes the record. */
  replace(record: CaseRecord, ...replacement: CaseRecord[]): void {
    const records = this.byName.get(record.name)?.flatMap((each) => (each === record ? replacement : each));
    this.byName.set(record.name, records ?? []);
  }
}

/** A weak engine's result never hides a strong one's verdict. */
export function shownResultOf({ latest, earlierVerdict }: CaseRecord): RecordedResult {
  return isStrong(latest.engine) ? latest : (earlierVerdict ?? latest);
}

function isVerdict(recorded: RecordedResult | undefined): boolean {
  return recorded !== undefined && isStrong(recorded.engine) && recorded.result.status !== 'errored';
}
