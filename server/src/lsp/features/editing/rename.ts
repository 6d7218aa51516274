import * as l10n from '@vscode/l10n';
import { MessageType, ShowMessageNotification, type WorkspaceEdit } from 'vscode-languageserver';
import { renameAt, requireUnchanged, withMovesFirst, type EditedFile } from '../../../api/editing';
import { countGuesses, withoutGuesses, type FileChange } from '../../../base/change';
import { lineAround, positionAt, textAt, type SourceFile, type Span } from '../../../base/source';
import { canApply } from '../../capabilities';
import { uriOf } from '../../convert';
import { confirmRename } from '../../protocol';
import type { Session } from '../../session';

const CONTEXT_CHARACTERS = 40;

export async function rename(
  session: Session,
  file: EditedFile,
  offset: number,
  name: string,
): Promise<WorkspaceEdit | null> {
  try {
    const changes = renameAt(file, offset, name);
    if (!changes) return null;
    return session.options.hasEditorCommands
      ? await confirmedEditOf(session, changes)
      : standardEditOf(session, changes);
  } catch (error) {
    throw session.failureOf(error);
  }
}

/** Our own client asks about the guesses first, so that the edit needs no preview and can be undone. */
async function confirmedEditOf(session: Session, changes: readonly FileChange[]): Promise<WorkspaceEdit> {
  const files = changes.filter((change) => change.kind === 'edit');
  const guesses = files.flatMap(({ source, edits }) =>
    edits.filter(({ isGuess }) => isGuess).map((edit) => ({ source, edit })),
  );
  const picked = await session.ask(confirmRename, {
    uris: files.map(({ source }) => uriOf(source.path)),
    mentions: guesses.map(({ source, edit: { span } }) => ({
      uri: uriOf(source.path),
      line: positionAt(source, span.start).line,
      text: textAround(source, span),
    })),
  });
  // For null, the editor would say "No result".
  if (!picked) return { documentChanges: [] };
  const confirmed = withoutGuesses(changes, new Set(picked.flatMap((index) => guesses[index]?.edit ?? [])));
  requireUnchanged(session.project, confirmed);
  return session.editOf(withMovesFirst(confirmed));
}

function textAround(source: SourceFile, span: Span): string {
  const line = lineAround(source, span.start);
  const start = Math.max(line.start, span.start - CONTEXT_CHARACTERS);
  const end = Math.min(line.end, span.end + CONTEXT_CHARACTERS);
  return `${start > line.start ? '…' : ''}${textAt(source, { start, end }).trim()}${end < line.end ? '…' : ''}`;
}

/** An editor that cannot move a folder, or ask about the guesses, gets the rest and is told what is left to do. */
function standardEditOf(session: Session, all: readonly FileChange[]): WorkspaceEdit {
  const { capabilities } = session.client;
  const tell = (type: MessageType, message: string): void =>
    void session.connection.sendNotification(ShowMessageNotification.type, { type, message });
  const changes = all.filter((change) => change.kind !== 'move' || canApply(capabilities, [change]));
  for (const move of all)
    if (move.kind === 'move' && !changes.includes(move))
      tell(
        MessageType.Warning,
        l10n.t(
          'This editor cannot move files, so the rename is not finished. Move {0} to {1}.',
          move.from,
          move.to,
        ),
      );

  const guesses = countGuesses(changes);
  const { changeAnnotationSupport, documentChanges } = capabilities.workspace?.workspaceEdit ?? {};
  if (guesses === 0 || (changeAnnotationSupport && documentChanges)) return session.editOf(changes);
  tell(
    MessageType.Info,
    l10n.t(
      'Other mentions of the old name, which may mean something else, were left as they are: {0}. Search for them.',
      guesses,
    ),
  );
  return session.editOf(withoutGuesses(changes));
}
