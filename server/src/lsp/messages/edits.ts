import { hash } from 'node:crypto';
import type { WorkspaceEdit } from 'vscode-languageserver';

/** The text that an edit was computed for, as a digest for each URI. A version would not do: only open documents have one. */
export type TextDigests = Readonly<Record<string, string>>;

export interface CheckedEdit extends WorkspaceEdit {
  readonly digests: TextDigests;
  /** For the user, once the edit is made. */
  readonly warnings?: readonly string[];
}

/** An editor gives all lines of a file the same ending, which moves no position. */
export function digestOfText(text: string): string {
  return hash('sha256', text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
}
