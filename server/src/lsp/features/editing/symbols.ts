import { SymbolKind, type DocumentSymbol } from 'vscode-languageserver';
import { findSymbols, outlineOf, type OutlineItem } from '../../../api/editing';
import type { SourceFile } from '../../../base/source';
import { locationOf, rangeOf } from '../../convert';
import type { Session } from '../../session';
import { fileOf } from './cursor';

const KINDS: Record<OutlineItem['kind'], SymbolKind> = {
  key: SymbolKind.Property,
  item: SymbolKind.Object,
  heading: SymbolKind.String,
};

export function answerSymbols(session: Session): void {
  session.connection.onDocumentSymbol(async ({ textDocument }) => {
    const file = await fileOf(session, textDocument);
    return file ? outlineOf(file).map((item) => symbolOf(file.source, item)) : null;
  });
  session.connection.onWorkspaceSymbol(async ({ query }) => {
    await session.files.scanned;
    return findSymbols(session.project, query).map(({ name, container, location }) => ({
      name,
      kind: SymbolKind.Module,
      containerName: container,
      location: locationOf(location),
    }));
  });
}

function symbolOf(
  source: SourceFile,
  { name, detail, kind, span, nameSpan, children }: OutlineItem,
): DocumentSymbol {
  return {
    name,
    detail,
    kind: KINDS[kind],
    range: rangeOf({ source, span }),
    selectionRange: rangeOf({ source, span: nameSpan }),
    children: children.map((child) => symbolOf(source, child)),
  };
}
