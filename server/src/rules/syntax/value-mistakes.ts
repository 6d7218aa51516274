import * as l10n from '@vscode/l10n';
import { FRONTMATTER_KEYS } from '../../hosts/keys';
import { lineEndOf, textAt, insertion, type SourceFile, type Span, type TextEdit } from '../../base/source';
import { folded, quoted } from '../fixes';
import { deliberateCommentIn, hasAmbiguousHash } from './comments';
import type { Repair, SyntaxMistake } from './mistake';

// Mistakes inside one value, which YAML cannot read as it stands.

export interface WrittenValue {
  readonly source: SourceFile;
  readonly key: string;
  /** The column of its key. */
  readonly indent: number;
  readonly span: Span;
}

const VALID_ESCAPE = /\\(?:[0abtnvfre "/\\N_LP\r\n]|x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8})/gu;
/** A quotation mark within a word, as in "it's", opens nothing. */
const QUOTED_OR_COMMENT = /(?<=[\s[{,:，、；])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')|(?<=\s)#.*/;
const PLACEHOLDER = /(?<=[\s[,])\$\{[^{}$"]*\}(?=\s*[,\]}])/;
/** It counts only where an item has plainly ended. */
const FULL_WIDTH_COMMA = /(?<=["'\]}]) *[，、；] */;
/** Code in backticks is one item, whatever it holds. */
const RESERVED_ITEM =
  /(?<=(?:[[{,\n]|: )\s{0,40})(?:`[^`\n]*`|[@`%](?:[^,[\]{}#\n]*?[^\s,[\]{}#])??)(?=\s*[,\]}]|:\s|\s+#)/;
/** With none of the marks that may join it to the next item, or part it in two. */
const WHOLE_ITEM = /^(?:[@%][^`"'，、；]*|`[^`,]*`)$/;

export function valueMistake(value: WrittenValue): SyntaxMistake {
  const text = textAt(value.source, value.span);
  const end = text.includes('\n') ? undefined : deliberateCommentIn(text);
  const span = { start: value.span.start, end: value.span.start + (end ?? text.length) };
  const bare = { ...value, span };
  const written = text.slice(0, end);
  const mistake = blockMistake(value, text) ?? quoteMistake(bare, written) ?? flowMistake(bare, written);
  if (mistake) return mistake;
  const plain = plainMistake(bare, written);
  if (!hasAmbiguousHash(text)) return plain;
  const withHash = {
    ...quoting(value.span, text, true),
    title: l10n.t('Put the value in quotes, with the text after #'),
  };
  return {
    ...plain,
    repair: quoting(span, written, true),
    alternative: end === undefined ? undefined : withHash,
  };
}

function blockMistake({ source, span, indent }: WrittenValue, written: string): SyntaxMistake | undefined {
  const [, header, gap = ''] = /^([>|][-+]?)( +)[^\s#]/.exec(written) ?? [];
  if (header === undefined) return undefined;
  const start = span.start + header.length;
  const nextIndent = /\n( +)\S/.exec(written)?.[1] ?? ' '.repeat(indent + 2);
  return {
    span: { start: span.start, end: start },
    wrong: l10n.t('Text cannot stand on the same line as "{0}" in YAML.', header),
    remedy: l10n.t('Start it on the next line, indented.'),
    repair: {
      title: l10n.t('Move the text to the next line'),
      edits: [{ span: { start, end: start + gap.length }, text: lineEndOf(source) + nextIndent }],
      // In "> 3.8" the sign is text, and below a header a comment would become text.
      isGuess: /^\S+ +\d|\s#/.test(written),
    },
  };
}

function quoteMistake({ span }: WrittenValue, written: string): SyntaxMistake | undefined {
  const quote = /^["']/.exec(written)?.[0];
  if (!quote) return undefined;
  const at = (offset: number, length = 1): Span => ({
    start: span.start + offset,
    end: span.start + offset + length,
  });
  // Escapes are blanked, so that what is left is out of place.
  const inner = written
    .slice(1)
    .replace(quote === '"' ? VALID_ESCAPE : /''/g, (escape) => '_'.repeat(escape.length));
  const strays = [...inner.matchAll(quote === '"' ? /["\\]/g : /'/g)].map(({ index }) => index + 1);
  if (!inner.includes(quote)) {
    return {
      span: at(0),
      wrong: l10n.t('This quotation mark is never closed, so the value is not valid YAML.'),
      remedy: l10n.t('Close it at the end of the value.'),
      repair: { title: l10n.t('Close the quotation'), edits: [insertion(span.end, quote)], isGuess: true },
    };
  }
  const [first = 0] = strays;
  // In `"Draft" and "final"`, the first quotation ends early: the marks are part of the text.
  const endsEarly = written[first] === quote && /^\S["'](\W|$)/.test(written.slice(first - 1, first + 2));
  if (!inner.endsWith(quote) || endsEarly) return undefined;
  const isBackslash = written[first] === '\\';
  // In a Windows path, `\n` and `\t` are not meant as escapes either.
  const escaped = strays.some((offset) => written[offset] === '\\')
    ? [...written.matchAll(/\\[\\"]|[\\"]/g)]
        .filter((match) => match[0].length === 1)
        .map(({ index }) => index)
        .slice(1)
    : strays;
  const edits = escaped
    .slice(0, -1)
    .map((offset) => insertion(span.start + offset, quote === '"' ? '\\' : "'"));
  return {
    span: at(first, isBackslash ? 2 : 1),
    wrong: isBackslash
      ? l10n.t('Inside double quotes a backslash starts an escape, and YAML has no such escape.')
      : l10n.t('This quotation mark ends the quoted value early, so the rest is not valid YAML.'),
    remedy: quote === '"' ? l10n.t('Put a backslash before it.') : l10n.t('Write it twice.'),
    repair: { title: l10n.t('Escape it'), edits, isGuess: mayHoldEscapes(written, isBackslash) },
  };
}

/** Beside a backslash that is plainly text, `\n` or `\\` may be text too. In single quotes, `\'` was meant as an escape. */
function mayHoldEscapes(written: string, hasStrayBackslash: boolean): boolean {
  if (written.startsWith("'")) return written.includes("\\'");
  const outsidePaths = written.replace(/\b[A-Z]:(\\[^\s\\"]+)+/g, '');
  return hasStrayBackslash && outsidePaths.search(VALID_ESCAPE) >= 0;
}

function flowMistake(value: WrittenValue, written: string): SyntaxMistake | undefined {
  if (!/^[[{]/.test(written) || isText(value.key)) return undefined;
  const { source, span } = value;
  const placeholders = editsOutsideQuotes(value, PLACEHOLDER, quoted);
  if (placeholders[0]) {
    return {
      span: placeholders[0].span,
      wrong: l10n.t('Between brackets or braces, YAML takes the braces of a placeholder for its own.'),
      remedy: l10n.t('Put the placeholder in quotes.'),
      repair: { title: l10n.t('Put the placeholders in quotes'), edits: placeholders },
    };
  }
  const commas = editsOutsideQuotes(value, FULL_WIDTH_COMMA, () => ', ');
  if (commas[0]) {
    return {
      span: commas[0].span,
      wrong: l10n.t('"{0}" does not separate items in YAML.', textAt(source, commas[0].span).trim()),
      remedy: l10n.t('Write "," instead.'),
      repair: { title: l10n.t('Use ordinary commas'), edits: commas, isGuess: true },
    };
  }
  const reserved = editsOutsideQuotes(value, RESERVED_ITEM, quoted);
  if (reserved[0]) {
    // Before a colon it may be a key or text, and in parentheses a part of a command.
    const isGuess =
      written.includes('(') ||
      reserved.some(
        (item) => !WHOLE_ITEM.test(textAt(source, item.span)) || source.text[item.span.end] === ':',
      );
    return {
      span: reserved[0].span,
      wrong: l10n.t(
        'In YAML, an item without quotes cannot start with "{0}".',
        textAt(source, reserved[0].span).charAt(0),
      ),
      remedy: l10n.t('Put it in quotes.'),
      repair: { title: l10n.t('Put these items in quotes'), edits: reserved, isGuess },
    };
  }
  return {
    span,
    wrong: l10n.t('This starts a YAML list or map that is not well formed.'),
    remedy: l10n.t('Check its commas and its closing bracket, or put it in quotes if it is text.'),
    repair: quoting(span, written, true),
  };
}

function editsOutsideQuotes(
  { source, span }: WrittenValue,
  pattern: RegExp,
  replace: (found: string) => string,
): TextEdit[] {
  const either = new RegExp(`${QUOTED_OR_COMMENT.source}|(${pattern.source})`, 'g');
  return [...textAt(source, span).matchAll(either)].flatMap(({ 1: found, index }) => {
    const start = span.start + index;
    return found ? { span: { start, end: start + found.length }, text: replace(found) } : [];
  });
}

function plainMistake({ span, key }: WrittenValue, written: string): SyntaxMistake {
  const remedy = l10n.t('Put the whole value in quotes.');
  const repair = quoting(span, written, mayBeMoreThanText(key, written));
  const inside = /:(?=\s|$)|(?<=\s)#/.exec(written);
  if (!inside || (/^([^\p{L}\p{N}(/.<$-]|- )/u.test(written) && written.charCodeAt(0) < 0x80)) {
    return {
      span: { start: span.start, end: span.start + 1 },
      wrong: describeLead(written.charAt(0)),
      remedy,
      repair,
    };
  }
  return {
    span: { start: span.start + inside.index, end: span.start + inside.index + 1 },
    wrong:
      inside[0] === ':'
        ? l10n.t('In unquoted text, YAML takes a colon before a space or a line end for another key.')
        : l10n.t('In unquoted text, " #" starts a comment, so the lines after it are not valid YAML.'),
    remedy,
    repair,
  };
}

/** Whether some of what quotes would turn into text may be meant as YAML. */
function mayBeMoreThanText(key: string, written: string): boolean {
  const innerKeys = Array.from(written.matchAll(/(?<=\s)([\w-]+):\s/g), ([, name = '']) => name);
  const isProse = isText(key) || /^(query|reason|prompt)$/.test(key);
  return (
    // A key or an item that is indented by mistake, or a setting that has slipped onto the line.
    /\n[ \t]*([a-z][\w-]*:\s|#|- )/.test(written) ||
    innerKeys.some((name) => FRONTMATTER_KEYS.has(name)) ||
    // A block's header or an alias.
    /^([|>]|\*[\w-]+$)/.test(written) ||
    // Quotation marks that are meant to enclose the value: curly, followed by a comma, or only the closing one.
    /^[“‘][^]*[”’]$|^(["'])[^]*\1[,;.]$|^[^"]*[^"\d]"$/.test(written) ||
    // A map or a list that lacks its line break or its brackets.
    (!isProse && /^(?:[a-z_][\w-]*|@\S+):\s|^["']|^- /.test(written))
  );
}

function describeLead(character: string): string {
  if (/[[{]/.test(character))
    return l10n.t('YAML takes {0} for the start of a list or a map, and cannot read the rest.', character);
  if (/["']/.test(character))
    return l10n.t(
      'The value starts with a quotation that ends before the value does, which is not valid YAML.',
    );
  return l10n.t('In YAML, unquoted text cannot start with {0}.', character);
}

function quoting(span: Span, written: string, isGuess: boolean): Repair {
  const edits = [{ span, text: quoted(written) }];
  return { title: l10n.t('Put the value in quotes'), edits, isGuess, reads: folded(written) };
}

export function isText(key: string): boolean {
  return FRONTMATTER_KEYS.get(key)?.types.join() === 'text';
}
