import type { TextDocumentIdentifier, TextDocumentPositionParams } from 'vscode-languageserver';
import { openFile, type EditedFile } from '../../../api/editing';
import { offsetAt } from '../../../base/source';
import { pathOf } from '../../convert';
import type { Session } from '../../session';

export async function fileOf(
  { files, project }: Session,
  { uri }: TextDocumentIdentifier,
): Promise<EditedFile | undefined> {
  await files.scanned;
  return uri.startsWith('file:') ? openFile(project, pathOf(uri)) : undefined;
}

/** A request handler that answers null in a file that is not ours. */
export function atCursor<Params extends TextDocumentPositionParams, Result>(
  session: Session,
  answer: (file: EditedFile, offset: number, params: Params) => Result | undefined,
): (params: Params) => Promise<Result | null> {
  return async (params) => {
    const file = await fileOf(session, params.textDocument);
    return (file && answer(file, offsetAt(file.source, params.position), params)) ?? null;
  };
}
