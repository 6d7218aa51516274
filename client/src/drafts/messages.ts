import type { DraftedCase } from '../../../server/src/lsp/protocol';

export interface Drafts {
  readonly uri: string;
  readonly name: string;
  readonly cases: readonly DraftedCase[];
  /** Why the ticked ones could not be added. */
  readonly error?: string;
}

export interface FromPage {
  /** Positions in `cases`. With none, the drafts are discarded. */
  readonly kept: readonly number[];
}
