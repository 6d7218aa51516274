import * as l10n from '@vscode/l10n';
import { FRONTMATTER_KEYS } from '../../hosts/keys';
import type { Span } from '../../base/source';
import { indentOf, type Line, type SyntaxMistake } from './mistake';

// Mistakes in the shape of a line: its indentation, its key or its colon.

const TAB_WIDTH = 2;

export function mergeConflict(line: Line): SyntaxMistake | undefined {
  if (!/^(<{7}|={7}|>{7})( |$)/.test(line.text)) return undefined;
  return {
    span: line,
    wrong: l10n.t('This is a marker left by a merge conflict.'),
    remedy: l10n.t('Resolve the conflict.'),
  };
}

export function codeFence(line: Line): SyntaxMistake | undefined {
  if (!line.text.startsWith('```')) return undefined;
  return {
    span: line,
    wrong: l10n.t('This is a Markdown code fence, so the text cannot be read.'),
    remedy: l10n.t('Remove it and the one that closes it.'),
  };
}

export function oddDash(line: Line): SyntaxMistake | undefined {
  const [, head, spaces] = /^( *-)([\u00A0\u3000]+)/.exec(line.text) ?? [];
  if (!head || !spaces) return undefined;
  const span = { start: line.start + head.length, end: line.start + head.length + spaces.length };
  return {
    span,
    wrong: l10n.t('A non-breaking or full-width space follows this dash, so YAML sees no list item here.'),
    remedy: l10n.t('Write an ordinary space.'),
    repair: { title: l10n.t('Use an ordinary space'), edits: [{ span, text: ' ' }] },
  };
}

export function oddIndentation(line: Line, lines: readonly Line[]): SyntaxMistake | undefined {
  const indentation = (of: Line): Span => ({ start: of.start, end: of.start + indentOf(of) });
  const isOdd = ({ text }: Line): boolean => /^ *[\t\u00A0\u3000]/.test(text) && text.trim() !== '';
  if (!isOdd(line)) return undefined;
  const edits = lines.filter(isOdd).map((odd) => ({
    span: indentation(odd),
    text: odd.text
      .slice(0, indentOf(odd))
      .replace(/[\t\u3000]/g, ' '.repeat(TAB_WIDTH))
      .replaceAll('\u00A0', ' '),
  }));
  return {
    span: indentation(line),
    wrong: /^ *\t/.test(line.text)
      ? l10n.t('This line is indented with a tab, which YAML does not allow.')
      : l10n.t('This line is indented with a non-breaking or full-width space, which YAML reads as text.'),
    remedy: l10n.t('Indent with ordinary spaces.'),
    repair: { title: l10n.t('Indent with spaces'), edits, isGuess: dependsOnTabWidth(lines) },
  };
}

/** The width matters where there are several depths, and either spaces or literal text beside the tabs. */
function dependsOnTabWidth(lines: readonly Line[]): boolean {
  const has = (pattern: RegExp): boolean => lines.some(({ text }) => pattern.test(text));
  return has(/^ *[\t\u3000]/) && has(/^( {3}| *[\t\u3000]\s| +[\t\u3000])/) && has(/^ +[^ #]|[:-] \|[-+]?$/);
}

export function oddColon(line: Line): SyntaxMistake | undefined {
  const [, head, colon = ''] =
    /^( *(?:- +)?[A-Za-z_$][\w.-]*) *(= *|：[ \u3000]*|:[\u00A0\u3000]+|:(?!\/\/)(?=\S))/.exec(line.text) ??
    [];
  // An item such as `- network:weather` is text.
  if (head === undefined || (/^(:$|=)/.test(colon) && head.trimStart().startsWith('-'))) return undefined;
  const start = line.start + line.text.indexOf(colon, head.length);
  const span = { start: colon.startsWith('=') ? line.start + head.length : start, end: start + colon.length };
  return {
    span,
    wrong: colon.startsWith('：')
      ? l10n.t('This is a full-width colon, so YAML sees no key here.')
      : colon.startsWith('=')
        ? l10n.t('YAML has no "=", so it sees no key here.')
        : l10n.t('No ordinary space follows this colon, so YAML sees no key here.'),
    remedy: l10n.t('Write ":" and a space.'),
    repair: {
      title: l10n.t('Use ":" and a space'),
      edits: [{ span, text: span.end === line.end ? ':' : ': ' }],
      // `Example：` or `size=2` may be the next line of a text, and `- Note：` an item of text.
      isGuess:
        /^( *- +)?[A-Z]/.test(head) ||
        (colon.startsWith('=') && /^\w/.test(head) && !FRONTMATTER_KEYS.has(head)),
    },
  };
}

export function indentedKey(line: Line): SyntaxMistake | undefined {
  const [, spaces = '', key = ''] = /^( +)([\w-]+):(?: |$)/.exec(line.text) ?? [];
  if (!FRONTMATTER_KEYS.has(key)) return undefined;
  const span = { start: line.start, end: line.start + spaces.length };
  return {
    span: { start: line.start, end: span.end + key.length },
    wrong: l10n.t('"{0}" is indented, so YAML takes it for part of the value above.', key),
    remedy: l10n.t('Line it up with the other keys.'),
    repair: { title: l10n.t('Remove the indentation'), edits: [{ span, text: '' }], isGuess: true },
  };
}
