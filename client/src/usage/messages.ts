import type {
  ModelAgreement,
  ShownReplay,
  TickedRequest,
  UsageChoice,
  UsageView,
} from '../../../server/src/lsp/protocol';
import type { Notice } from '../webview/notice';

export interface PageState {
  readonly choice: UsageChoice;
  readonly isReading: boolean;
  /** Absent until the logs have been read. */
  readonly view?: UsageView;
  readonly replay?: ShownReplay | { readonly error: string };
  /** With the `listing` of the view that it was asked about. */
  readonly asked?: ModelAgreement & { readonly listing: string };
  readonly notice?: Notice;
  /** Counts up with each save, which clears the ticks. */
  readonly saves: number;
}

export type FromPage =
  | { readonly kind: 'read'; readonly choice?: UsageChoice }
  | { readonly kind: 'chooseLogs' | 'chooseRef' | 'askModel' }
  | { readonly kind: 'open'; readonly name: string }
  | { readonly kind: 'draft'; readonly queries: readonly string[] }
  | { readonly kind: 'save'; readonly ticked: readonly TickedRequest[] };
