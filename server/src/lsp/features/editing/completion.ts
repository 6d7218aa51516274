import { CompletionItemKind, InsertTextFormat, type CompletionItem } from 'vscode-languageserver';
import { complete, type Completion } from '../../../api/editing';
import type { SourceFile } from '../../../base/source';
import { contentIn } from '../../capabilities';
import { textEditOf } from '../../convert';
import type { Session } from '../../session';
import { atCursor } from './cursor';

const KINDS: Record<Completion['kind'], CompletionItemKind> = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.Value,
  skill: CompletionItemKind.Module,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  variable: CompletionItemKind.Variable,
};

const SUGGEST_AGAIN = { title: '', command: 'editor.action.triggerSuggest' };

export function answerCompletion(session: Session): void {
  session.connection.onCompletion(
    atCursor(session, (file, offset) => {
      const { items, isCut } = complete(file, offset);
      return {
        isIncomplete: isCut,
        items: items.map((item, rank) => itemOf(session, file.source, item, rank)),
      };
    }),
  );
}

function itemOf(
  { client, options }: Session,
  source: SourceFile,
  completion: Completion,
  rank: number,
): CompletionItem {
  const { label, kind, detail, card, span, before } = completion;
  const { snippetSupport, documentationFormat } =
    client.capabilities.textDocument?.completion?.completionItem ?? {};
  const snippet = snippetSupport ? completion.snippet : undefined;
  return {
    label,
    kind: KINDS[kind],
    detail,
    documentation: card === undefined ? undefined : contentIn(documentationFormat, card),
    sortText: String(rank).padStart(3, '0'),
    insertTextFormat: snippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: textEditOf(source, { span, text: snippet ?? completion.text }),
    additionalTextEdits: before && [textEditOf(source, before)],
    command: completion.leadsToChoice && options.hasEditorCommands ? SUGGEST_AGAIN : undefined,
  };
}
