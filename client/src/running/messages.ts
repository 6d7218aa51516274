import type { CallView, RunForm, TypedInput } from '../../../server/src/lsp/protocol';
import type { Notice } from '../webview/notice';

export interface PageState {
  readonly form?: RunForm;
  readonly isRunning?: boolean;
  readonly result?: CallView;
  readonly notice?: Notice;
}

export type FromPage = { readonly run: TypedInput } | 'cancel' | 'save';
