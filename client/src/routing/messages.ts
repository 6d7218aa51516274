import type { RouteFailure, RouteQuestion, RouteView, RoutingSetup } from '../../../server/src/lsp/protocol';
import type { Notice } from '../webview/notice';

export interface PageSetup extends RoutingSetup {
  /** Undefined when none is chosen. */
  readonly model: string | undefined;
}

/** Where the model's answer to the present question stands. */
type ModelRequest =
  | { readonly state: 'waiting'; readonly finished: number; readonly runs: number }
  | {
      readonly state: 'answered';
      readonly view: RouteView;
      readonly digest: string;
      readonly isStale?: boolean;
    }
  | ({ readonly state: 'failed' } & RouteFailure);

/** All that the extension knows; the page owns only what is being typed. */
export interface PageState {
  readonly setup?: PageSetup;
  readonly recent: readonly string[];
  readonly estimate?: RouteView;
  readonly estimateError?: string;
  readonly asking?: ModelRequest;
  readonly notice?: Notice;
}

export type ToPage =
  { readonly type: 'state'; readonly state: PageState } | { readonly type: 'focus'; readonly query?: string };

export type FromPage =
  | { readonly type: 'edit'; readonly question: RouteQuestion }
  | { readonly type: 'submit'; readonly runs: number }
  | { readonly type: 'cancel' }
  /** The expected skill's URI, or null for none. Without either, the user is asked. */
  | { readonly type: 'save'; readonly expected?: string | null }
  | { readonly type: 'open'; readonly uri: string }
  | { readonly type: 'draft' }
  | { readonly type: 'restate' }
  | { readonly type: 'selectModel' }
  | { readonly type: 'clearRecent' };
