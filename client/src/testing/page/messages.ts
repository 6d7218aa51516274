import type { ReportView } from '../../../../server/src/lsp/protocol';

export interface ToPage {
  /** Null before the first run. */
  readonly report: ReportView | null;
}

export type FromPage =
  { readonly kind: 'run' | 'save' } | { readonly kind: 'open'; readonly file: string; readonly line: number };
