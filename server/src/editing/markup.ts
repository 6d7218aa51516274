import { pathToFileURL } from 'node:url';
import { oneLine } from '../base/one-line';
import { shorten } from '../base/shorten';

// Markdown for hovers and completion. Whatever comes from a user's file passes through `plain` or `code`.

const MAX_TEXT_LENGTH = 1200;
/** A code block, a code span or an escape, with its text captured; else bold, a link's ends or a table's rule. */
const MARKUP = /^```\w*\n([^]*?)\n```$|`([^`\n]+)`|\\([^\n])|\*\*|\[|\]\(<[^>]*>\)|\n(?:\| :-- )+\|/gm;

/** One line that renders as this very text. */
export function plain(text: string): string {
  return brief(text)
    .replace(/[\\`*[\]<>|~&$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+#=]/gu, '\\$&')
    .replace(/^(\d+)([.)] )/, '$1\\$2');
}

export function code(text: string): string {
  // A backtick would end the span, and a bar the table cell around it.
  return /[`|]/.test(text) ? plain(text) : `\`${brief(text) || ' '}\``;
}

export function link(text: string, path: string): string {
  return `[${plain(text)}](<${pathToFileURL(path).href}>)`;
}

export function paragraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function bullets(items: readonly (string | false | undefined)[]): string {
  return items.flatMap((item) => (item ? [`- ${item}`] : [])).join('\n');
}

export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => ':--'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Undoes this file's markup, for a client that shows none. Lists and table rows read well as they are. */
export function withoutMarkup(markdown: string): string {
  return markdown.replace(
    MARKUP,
    (_, block?: string, span?: string, escaped?: string) => block ?? span ?? escaped ?? '',
  );
}

function brief(text: string): string {
  return shorten(oneLine(text), MAX_TEXT_LENGTH);
}
