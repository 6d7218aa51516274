import * as l10n from '@vscode/l10n';
import { MessageType, ShowMessageNotification, type WorkspaceEdit } from 'vscode-languageserver';
import { definitionAt, hoverAt, referenceAt, referencesAt, renameAt } from '../../../api/editing';
import { describeUses } from '../../../api/usage/view';
import { countGuesses, withoutGuesses, type FileChange } from '../../../base/change';
import { contentIn } from '../../capabilities';
import { locationOf, rangeOf } from '../../convert';
import type { Session } from '../../session';
import { usageOf } from '../../usage-state';
import { atCursor } from './cursor';

export function answerNavigation(session: Session): void {
  const { connection } = session;
  connection.onHover(
    atCursor(session, (file, offset) => {
      const hover = hoverAt(file, offset);
      const range = hover && rangeOf({ source: file.source, span: hover.span });
      const formats = session.client.capabilities.textDocument?.hover?.contentFormat;
      const uses = usageOf(session).uses.get(referenceAt(file, offset)?.target.name ?? '');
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
        const changes = renameAt(file, offset, newName);
        return changes && renameEditOf(session, changes);
      } catch (error) {
        throw session.failureOf(error);
      }
    }),
  );
}

/** An editor that cannot ask about the guesses gets the rest, and a count of them. */
function renameEditOf(session: Session, changes: readonly FileChange[]): WorkspaceEdit {
  const guesses = countGuesses(changes);
  const { changeAnnotationSupport, documentChanges } =
    session.client.capabilities.workspace?.workspaceEdit ?? {};
  if (guesses === 0 || (changeAnnotationSupport && documentChanges)) return session.editOf(changes);
  const edit = session.editOf(withoutGuesses(changes));
  const message = l10n.t(
    'Other mentions of the old name, which may mean something else, were left as they are: {0}. Search for them.',
    guesses,
  );
  void session.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
  return edit;
}
