import type { Status } from '../result';

/** One test, as its runner reported it. */
export interface UnitReport {
  /** Spelt as the listed case is, and the same for each set of a parametrised test. Empty for a skipped group. */
  readonly name: string;
  readonly status: Status;
  readonly message: string;
  readonly durationMs: number;
}

export interface UnitRunner {
  readonly label: string;
  /** The interpreter's arguments that run one file and write a report. `scratch` is an empty folder. */
  prepare(file: string, report: string, scratch: string): Promise<string[]> | string[];
  /** Whether the tests' process was told to exit before they were through. */
  hasExitedEarly(stdout: string): boolean;
  read(report: string, file: string): Promise<UnitReport[]> | UnitReport[];
}
