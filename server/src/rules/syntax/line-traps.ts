import * as l10n from '@vscode/l10n';
import { FRONTMATTER_KEYS } from '../../hosts/keys';
import type { Span } from '../../workspace/source';
import { insertion } from '../fixes';
import { indentOf, type Line, type Trap } from './trap';

// Mistakes in the shape of a line: its indentation, its key or its colon.

const TAB_WIDTH = 2;

export function mergeConflict(line: Line): Trap | undefined {
  if (!/^(<{7}|={7}|>{7})( |$)/.test(line.text)) return undefined;
  return {
    span: line,
    wrong: l10n.t('This is a marker left by a merge conflict.'),
    remedy: l10n.t('Resolve the conflict.'),
  };
}

export function codeFence(line: Line): Trap | undefined {
  if (!line.text.startsWith('```')) return undefined;
  return {
    span: line,
    wrong: l10n.t('This is a Markdown code fence, so the text cannot be read.'),
    remedy: l10n.t('Remove it and the one that closes it.'),
  };
}

export function oddDash(line: Line): Trap | undefined {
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

export function oddIndentation(line: Line, lines: readonly Line[]): Trap | undefined {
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
    repair: { title: l10n.t('Indent with spaces'), edits },
  };
}

export function oddColon(line: Line): Trap | undefined {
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
    },
  };
}

export function indentedKey(line: Line): Trap | undefined {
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

export function strayText(line: Line, lines: readonly Line[], isFrontmatter: boolean): Trap | undefined {
  const followsText = /^[\w-]+: +\S/.test(lines[0]?.text ?? '');
  const isStray = ({ text }: Line): boolean =>
    /^[^\s#]/.test(text) &&
    !/^["']?[\w$.-]+["']? *:(\s|$)/.test(text) &&
    (followsText || !/^-( |$)/.test(text));
  if (!isStray(line)) return undefined;
  const above = lines.slice(0, lines.indexOf(line));
  if (!followsText || above.some(({ text }) => text.trim() === '' || text.startsWith('#'))) {
    return {
      span: line,
      wrong: l10n.t('This line has no key, so it is not valid YAML.'),
      remedy: isFrontmatter
        ? l10n.t('Write it as "key: value", or end the frontmatter with a --- line above it.')
        : l10n.t('Write it as "key: value", or start it with # to make it a comment.'),
    };
  }
  return {
    span: line,
    wrong: l10n.t('This line continues the value above but is not indented, so it is not valid YAML.'),
    remedy: l10n.t('Indent it.'),
    repair: {
      title: l10n.t('Indent the continued lines'),
      edits: lines.filter(isStray).map(({ start }) => insertion(start, '  ')),
    },
  };
}
