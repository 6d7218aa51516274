import { SymbolKind, type DocumentSymbol, type SymbolInformation } from 'vscode-languageserver';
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
    if (!file) return null;
    const symbols = outlineOf(file).map((item) => symbolOf(file.source, item));
    const declared = session.client.capabilities.textDocument?.documentSymbol;
    return declared?.hierarchicalDocumentSymbolSupport ? symbols : flattened(symbols, textDocument.uri);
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

function flattened(
  symbols: readonly DocumentSymbol[],
  uri: string,
  containerName?: string,
): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, containerName, location: { uri, range } },
    ...flattened(children, uri, name),
  ]);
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
