import type { SourceFile, TextEdit } from './source';

export interface ProposedEdit extends TextEdit {
  /** To be made only if the user confirms it. */
  readonly isGuess?: boolean;
}

/** One step of a change to the user's files. The editor applies it as an undoable edit, the CLI atomically. */
export type FileChange =
  | { readonly kind: 'edit'; readonly source: SourceFile; readonly edits: readonly ProposedEdit[] }
  | { readonly kind: 'create'; readonly path: string; readonly text: string }
  | { readonly kind: 'move'; readonly from: string; readonly to: string }
  | { readonly kind: 'remove-bom'; readonly source: SourceFile };

export function countGuesses(changes: readonly FileChange[]): number {
  return changes
    .flatMap((change) => (change.kind === 'edit' ? change.edits : []))
    .filter(({ isGuess }) => isGuess).length;
}

export function withoutGuesses(changes: readonly FileChange[]): FileChange[] {
  return changes.flatMap((change): FileChange[] => {
    if (change.kind !== 'edit') return [change];
    const edits = change.edits.filter(({ isGuess }) => !isGuess);
    return edits.length > 0 ? [{ ...change, edits }] : [];
  });
}
