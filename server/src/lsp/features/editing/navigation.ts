import { MarkupKind, type WorkspaceEdit } from 'vscode-languageserver';
import { definitionAt, hoverAt } from '../../../editing/lookup';
import { referenceAt, referencesTo } from '../../../editing/references';
import { renameSkill, withMovesFirst } from '../../../editing/rename';
import type { Skill } from '../../../skill/skill';

import { locationOf, rangeOf } from '../../convert';
import type { Session } from '../../session';
import { atCursor } from './place';

export function answerNavigation(session: Session): void {
  const { connection, registry } = session;
  connection.onHover(
    atCursor(session, (file, offset) => {
      const hover = hoverAt(file, offset);
      const range = hover && rangeOf({ source: file.source, span: hover.span });
      return hover && { range, contents: { kind: MarkupKind.Markdown, value: hover.markdown } };
    }),
  );
  connection.onDefinition(
    atCursor(session, (file, offset) => {
      const definition = definitionAt(file, offset);
      return definition && [locationOf(definition)];
    }),
  );
  connection.onReferences(
    atCursor(session, (file, offset, { context }) => {
      const target = referenceAt(file, offset)?.target;
      const references = target && referencesTo(registry, target);
      return references
        ?.filter(({ role }) => context.includeDeclaration || role !== 'declaration')
        .map(locationOf);
    }),
  );
  connection.onPrepareRename(
    atCursor(session, (file, offset) => {
      const reference = referenceAt(file, offset);
      return reference && { range: rangeOf(reference), placeholder: reference.target.name };
    }),
  );
  connection.onRenameRequest(
    atCursor(session, (file, offset, { newName }) => {
      const target = referenceAt(file, offset)?.target;
      return target && rename(session, target, newName.trim());
    }),
  );
}

function rename(session: Session, skill: Skill, name: string): WorkspaceEdit {
  try {
    const changes = renameSkill(session.registry, skill, name);
    return session.editOf(session.options.hasEditorCommands ? withMovesFirst(changes) : changes);
  } catch (error) {
    throw session.failureOf(error);
  }
}
