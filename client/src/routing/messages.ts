import type {
  RouteFailure,
  RouteQuestion,
  RouteView,
  NewRoutingCase,
  RoutingSetup,
} from '../../../server/src/lsp/protocol';

export interface PageSetup extends RoutingSetup {
  /** Undefined when none is chosen. */
  readonly model: string | undefined;
}

/** Where the model's answer to the present question stands. */
export type Asking =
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
  readonly asking?: Asking;
  readonly notice?: { readonly kind: 'saved' | 'error'; readonly text: string };
}

export type ToPage =
  { readonly type: 'state'; readonly state: PageState } | { readonly type: 'focus'; readonly query?: string };

export type FromPage =
  | { readonly type: 'edit'; readonly question: RouteQuestion }
  | { readonly type: 'submit'; readonly runs: number }
  | { readonly type: 'cancel' }
  | ({ readonly type: 'save'; readonly uri?: string } & Pick<NewRoutingCase, 'expectsNone' | 'arguments'>)
  | { readonly type: 'open'; readonly uri: string }
  | { readonly type: 'draft' }
  | { readonly type: 'selectModel' }
  | { readonly type: 'clearRecent' };
