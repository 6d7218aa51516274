import { stringify } from 'yaml';
import type { DataDocument, Json } from './node';

// Text that both YAML 1.1 and 1.2 read back unchanged without quotes.
const PLAIN_TEXT = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)\p{L}[^\p{C}\u2028\u2029]*$/iu;
const ENDS_PLAIN_TEXT = /:\s|\s#|[:\s]$/;

/** One line that every parser reads back as `text`, as the value of a key or a block list's item. */
export function spellString(text: string, format: DataDocument['format'] = 'yaml'): string {
  if (format === 'json') return JSON.stringify(text);
  // Claude Code ends a frontmatter at any three hyphens, even in quotes.
  if (text.includes('---')) return doubleQuoted(text).replaceAll('---', '--\\u002d');
  return PLAIN_TEXT.test(text) && !ENDS_PLAIN_TEXT.test(text) ? text : quoteString(text);
}

/** In the YAML quotes that need the fewest escapes. */
export function quoteString(text: string): string {
  if (/["\\]/.test(text) && !/['\p{C}\u2028\u2029]/u.test(text)) return `'${text}'`;
  return doubleQuoted(text);
}

function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A value on one line, for use inside `[...]` or `{...}`. */
export function spellFlow(value: Json): string {
  return stringify(value, {
    collectionStyle: 'flow',
    lineWidth: 0,
    blockQuote: false,
    doubleQuotedAsJSON: true,
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
  }).trimEnd();
}

/** A map or list as unindented lines of block YAML. */
export function spellBlock(value: Json): string[] {
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false }).replace(/\n$/, '').split('\n');
}
