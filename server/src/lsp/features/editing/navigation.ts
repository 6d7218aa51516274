import { definitionAt, hoverAt, referenceAt, referencesAt } from '../../../api/editing';
import { describeUses } from '../../../api/usage/view';
import { contentIn } from '../../capabilities';
import { locationOf, rangeOf } from '../../convert';
import type { Session } from '../../session';
import { atCursor } from './cursor';
import { rename } from './rename';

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
    atCursor(session, (file, offset, { newName }) => rename(session, file, offset, newName)),
  );
}
