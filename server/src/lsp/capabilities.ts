// A client gets only the forms that it has declared.
import {
  MarkupKind,
  ResourceOperationKind,
  type ClientCapabilities,
  type MarkupContent,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { withoutMarkup } from '../api/editing';
import type { FileChange } from '../base/change';

const FILE_OPERATIONS: Partial<Record<FileChange['kind'], ResourceOperationKind>> = {
  create: ResourceOperationKind.Create,
  move: ResourceOperationKind.Rename,
};

export function contentIn(formats: readonly MarkupKind[] | undefined, markdown: string): MarkupContent {
  return formats?.includes(MarkupKind.Markdown)
    ? { kind: MarkupKind.Markdown, value: markdown }
    : { kind: MarkupKind.PlainText, value: withoutMarkup(markdown) };
}

/** False when the changes create or move a file, and the client cannot. */
export function canApply({ workspace }: ClientCapabilities, changes: readonly FileChange[]): boolean {
  return changes
    .flatMap(({ kind }) => FILE_OPERATIONS[kind] ?? [])
    .every((operation) => workspace?.workspaceEdit?.resourceOperations?.includes(operation));
}

/** File operations come only in `documentChanges`, so a client that declares them takes that form too. */
export function editFor({ workspace }: ClientCapabilities, edit: WorkspaceEdit): WorkspaceEdit {
  const { documentChanges, resourceOperations = [] } = workspace?.workspaceEdit ?? {};
  if (documentChanges === true || resourceOperations.length > 0) return edit;
  const changes: NonNullable<WorkspaceEdit['changes']> = {};
  for (const change of edit.documentChanges ?? []) {
    if ('edits' in change)
      (changes[change.textDocument.uri] ??= []).push(...change.edits.filter((each) => 'newText' in each));
  }
  return { changes };
}
