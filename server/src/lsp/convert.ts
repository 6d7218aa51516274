import * as l10n from '@vscode/l10n';
import type * as lsp from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { countGuesses, type FileChange } from '../base/change';
import { toCorePath } from '../base/paths';
import { positionAt, type Location, type SourceFile, type TextEdit } from '../base/source';
import { digestOfText, type TextDigests, type WithUri } from './protocol';

export function pathOf(uri: string): string {
  return toCorePath(URI.parse(uri).fsPath);
}

export function uriOf(path: string): string {
  return URI.file(path).toString();
}

export function withUri<Item extends { file: string }>({ file, ...rest }: Item): WithUri<Item> {
  return { ...rest, uri: uriOf(file) };
}

export function rangeOf({ source, span }: Location): lsp.Range {
  return { start: positionAt(source, span.start), end: positionAt(source, span.end) };
}

export function locationOf(location: Location): lsp.Location {
  return { uri: uriOf(location.source.path), range: rangeOf(location) };
}

export function textEditOf(source: SourceFile, { span, text }: TextEdit): lsp.TextEdit {
  return { range: rangeOf({ source, span }), newText: text };
}

export function digestsOf(changes: readonly FileChange[]): TextDigests {
  const sources = changes.flatMap((change) => (change.kind === 'edit' ? [change.source] : []));
  return Object.fromEntries(sources.map(({ path, text }) => [uriOf(path), digestOfText(text)]));
}

/** A byte order mark is no part of an editor's text, so its removal is not among these edits. */
export function workspaceEditOf(
  changes: readonly FileChange[],
  versionOf: (path: string) => number | null,
): lsp.WorkspaceEdit {
  const hasGuesses = countGuesses(changes) > 0;
  const annotation = (isGuess = false): { annotationId?: string } =>
    hasGuesses ? { annotationId: isGuess ? 'guess' : 'sure' } : {};
  const documentChanges = changes.flatMap((change): NonNullable<lsp.WorkspaceEdit['documentChanges']> => {
    switch (change.kind) {
      case 'edit': {
        const { source, edits } = change;
        const textDocument = { uri: uriOf(source.path), version: versionOf(source.path) };
        return [
          {
            textDocument,
            edits: edits.map((edit) => ({ ...textEditOf(source, edit), ...annotation(edit.isGuess) })),
          },
        ];
      }
      case 'create': {
        const uri = uriOf(change.path);
        const start = { line: 0, character: 0 };
        const edits = [{ range: { start, end: start }, newText: change.text }];
        return [
          { kind: 'create', uri },
          { textDocument: { uri, version: null }, edits },
        ];
      }
      case 'move':
        return [{ kind: 'rename', oldUri: uriOf(change.from), newUri: uriOf(change.to), ...annotation() }];
      case 'remove-bom':
        return [];
    }
  });
  if (!hasGuesses) return { documentChanges };
  const changeAnnotations = {
    sure: { label: l10n.t('References') },
    guess: {
      label: l10n.t('Other mentions'),
      description: l10n.t('Tick those that mean the skill'),
      needsConfirmation: true,
    },
  };
  return { documentChanges, changeAnnotations };
}
