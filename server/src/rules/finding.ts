import type { Json, Scalar } from '../formats/node';
import type { FileChange } from '../base/change';
import type { Location, SourceFile, Span } from '../base/source';

export type Severity = 'error' | 'warning' | 'info';

export interface Finding extends Location {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly related: readonly Related[];
  /** Keys for the mistakes behind it that other skills may share, such as the path of a missing file. */
  readonly causes?: readonly string[];
  readonly repeats?: Repeats<Finding>;
  /** Computed on demand. */
  readonly fixes: () => readonly Fix[];
  /** VS Code's own checks report the same in an open file of language `skill`. */
  readonly isBuiltIntoVsCode?: boolean;
}

/** Where one report stands for several places, which are still silenced and compared one by one. */
export interface Repeats<Report> {
  readonly places: readonly Location[];
  /** The report as it would be for just these of the places, of which there is at least one. */
  readonly only: (places: readonly Location[]) => Report;
}

export interface Related extends Location {
  readonly message: string;
}

export interface Fix {
  readonly title: string;
  /** The author can have meant nothing else, so fix-all may apply it unasked. */
  readonly isSafe: boolean;
  /** What a safe fix may change; the checker verifies it. Without an intent, it must change no value. */
  readonly intent?: Intent;
  readonly changes: readonly FileChange[];
  readonly followUp?: FollowUp;
}

/** What the author needs after a fix's changes. A front end that cannot offer it leaves it out. */
export type FollowUp =
  | { readonly kind: 'compare' | 'sharpen'; readonly paths: readonly [string, string] }
  | { readonly kind: 'route'; readonly request: string }
  | { readonly kind: 'select'; readonly path: string; readonly text: string };

export interface Intent {
  /** The only values that may change: where each is written, and what it must then read as, if that is known. */
  readonly values: readonly { readonly span: Span; readonly reads?: Scalar }[];
  /** Reads `part` of the file. By default the file is read as frontmatter, YAML or JSON. */
  readonly read?: (source: SourceFile, part: Span) => ParsedValues | undefined;
  readonly part?: Span;
}

/** What a parser makes of a file. */
export interface ParsedValues {
  /** Keyed by a path that stays the same when another value is edited. */
  readonly values: ReadonlyMap<string, Value>;
  readonly faults: readonly Span[];
  /** The ranges whose values are unreliable because of a syntax fault. */
  readonly garbled: readonly Span[];
}

export interface Value {
  readonly span: Span;
  readonly value: Json;
}
