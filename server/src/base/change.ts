import type { SourceFile, TextEdit } from './source';

/** One step of a change to the user's files. The editor applies it as an undoable edit, the CLI atomically. */
export type FileChange =
  | { readonly kind: 'edit'; readonly source: SourceFile; readonly edits: readonly TextEdit[] }
  | { readonly kind: 'create'; readonly path: string; readonly text: string }
  | { readonly kind: 'move'; readonly from: string; readonly to: string }
  | { readonly kind: 'remove-bom'; readonly source: SourceFile };
