import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';

/** The keys that VS Code itself completes and explains in its `skill` language. */
export const BUILT_IN_KEYS = [
  'name',
  'description',
  'license',
  'compatibility',
  'metadata',
  'argument-hint',
  'user-invocable',
  'disable-model-invocation',
];

/** The server answers in full, for any editor. Here VS Code already shows some of that. */
export function leaveOutBuiltIns(middleware: Middleware): void {
  middleware.provideCompletionItem = async (document, position, context, token, next) => {
    const result = await next(document, position, context, token);
    if (!(result instanceof vscode.CompletionList)) return result;
    const before = document.lineAt(position).text.slice(0, position.character);
    // The Markdown extension completes the paths of links.
    if (isMarkdown(document) && /\]\([^\s)]*$/.test(before)) return undefined;
    const isTopLevelKey = document.languageId === 'skill' && /^[\w-]*$/.test(before);
    if (isTopLevelKey)
      result.items = result.items.filter(({ label }) => !BUILT_IN_KEYS.includes(label as string));
    return result;
  };

  middleware.provideHover = async (document, position, token, next) => {
    const hover = await next(document, position, token);
    const [card] = hover?.contents ?? [];
    if (!(card instanceof vscode.MarkdownString)) return hover;
    const isBuiltInKey =
      hover?.range?.start.character === 0 && BUILT_IN_KEYS.includes(document.getText(hover.range));
    // The first paragraph of a key's card is its meaning.
    if (document.languageId === 'skill' && isBuiltInKey)
      card.value = card.value.slice(card.value.indexOf('\n\n') + 2);
    card.value = withPaddedTables(card.value);
    return hover;
  };

  middleware.provideDocumentSymbols = async (document, token, next) => {
    if (document.languageId.startsWith('json')) return undefined;
    const symbols = (await next(document, token)) as vscode.DocumentSymbol[] | null | undefined;
    return isMarkdown(document) ? symbols?.filter(({ kind }) => kind !== vscode.SymbolKind.String) : symbols;
  };
}

/** VS Code leaves no room between the columns of a table in a hover. */
function withPaddedTables(markdown: string): string {
  return markdown.replace(/^\| (?!:--).*/gm, (row) => row.replaceAll(' | ', '&emsp; | '));
}

function isMarkdown({ languageId }: vscode.TextDocument): boolean {
  return languageId === 'skill' || languageId === 'markdown';
}
