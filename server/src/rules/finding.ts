import type { FileChange } from '../workspace/change';
import type { Location } from '../workspace/source';

export type Severity = 'error' | 'warning' | 'info';

export interface Finding extends Location {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly related: readonly Related[];
  /** Worked out only when asked for. */
  readonly fixes: () => readonly Fix[];
  /** VS Code's own checks report the same in an open file of language `skill`. */
  readonly isBuiltIntoVsCode?: boolean;
}

export interface Related extends Location {
  readonly message: string;
}

export interface Fix {
  readonly title: string;
  /** Changes nothing that the author meant, so fix-all may apply it unasked. */
  readonly isSafe: boolean;
  readonly changes: readonly FileChange[];
  /** An editor command to run after the changes. */
  readonly command?: { readonly id: string; readonly arguments: readonly unknown[] };
}
