import * as l10n from '@vscode/l10n';
import { MessageType, ShowMessageNotification, type WorkspaceEdit } from 'vscode-languageserver';
import {
  definitionAt,
  hoverAt,
  referenceAt,
  referencesAt,
  renameAt,
  withMovesFirst,
} from '../../../api/editing';
import { describeUses } from '../../../api/usage/view';
import { countGuesses, withoutGuesses, type FileChange } from '../../../base/change';
import { shorten } from '../../../base/shorten';
import { canApply, contentIn } from '../../capabilities';
import { locationOf, rangeOf } from '../../convert';
import type { Session } from '../../session';
import { atCursor } from './cursor';

const MAX_LIST_LENGTH = 1000;

export function answerNavigation(session: Session): void {
  const { connection } = session;
  connection.onHover(
    atCursor(session, (file, offset) => {
      const hover = hoverAt(file, offset);
      const range = hover && rangeOf({ source: file.source, span: hover.span });
      const formats = session.client.capabilities.textDocument?.hover?.contentFormat;
      const uses = session.usage.uses.get(referenceAt(file, offset)?.target.name ?? '');
      const note = uses ? `\n\n${describeUses(uses)}` : '';
      return hover && { range, contents: contentIn(formats, hover.markdown + note) };
    }),
  );
  connection.onDefinition(
    atCursor(session, (file, offset) => {
      const definition = definitionAt(file, offset);
      return definition && [locationOf(definition)];
    }),
  );
  connection.onReferences(
    atCursor(session, (file, offset, { context }) =>
      referencesAt(file, offset)
        ?.filter(({ role }) => context.includeDeclaration || role !== 'declaration')
        .map(locationOf),
    ),
  );
  connection.onPrepareRename(
    atCursor(session, (file, offset) => {
      const reference = referenceAt(file, offset);
      return reference && { range: rangeOf(reference), placeholder: reference.target.name };
    }),
  );
  connection.onRenameRequest(
    atCursor(session, (file, offset, { newName }) => {
      try {
        const rename = renameAt(file, offset, newName);
        return rename && renameEditOf(session, rename.changes, rename.skipped);
      } catch (error) {
        throw session.failureOf(error);
      }
    }),
  );
}

/** An editor that cannot move a folder, or ask about the guesses, gets the rest and is told what is left to do. */
function renameEditOf(
  session: Session,
  all: readonly FileChange[],
  skipped: readonly string[],
): WorkspaceEdit {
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
  if (skipped.length > 0)
    tell(
      MessageType.Warning,
      l10n.t(
        'These files are not UTF-8, so the rename leaves them as they are: {0}. Search them for the old name.',
        shorten(skipped.join(', '), MAX_LIST_LENGTH),
      ),
    );

  const guesses = countGuesses(changes);
  // Guesses open the preview, which shows only files that exist.
  if (guesses === 0 && session.options.hasEditorCommands) return session.editOf(withMovesFirst(changes));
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
