import type { CallView, RunForm, TypedInput } from '../../../server/src/lsp/protocol';

export interface PageState {
  readonly form?: RunForm;
  readonly isRunning?: boolean;
  readonly result?: CallView;
  readonly notice?: { readonly kind: 'good' | 'error'; readonly text: string };
}

export type FromPage = { readonly run: TypedInput } | 'cancel' | 'save';
