import * as l10n from '@vscode/l10n';
import { FRONTMATTER_KEYS } from '../../hosts/keys';
import { indentOf, type Line, type Repair, type SyntaxMistake } from './mistake';
import { insertion } from '../../base/source';

const KEY_LINE = /^["']?[\w$.-]+["']? *:(\s|$)/;
const SENTENCE_END = /[.!?。！？]["')）]?\s*$/;
const BLOCK_START = /^[\w-]+: +[|>][-+]?\s*$/;

/** An unindented line without a key. */
export function strayText(
  line: Line,
  lines: readonly Line[],
  isFrontmatter: boolean,
): SyntaxMistake | undefined {
  if (!/^[^\s#]/.test(line.text) || KEY_LINE.test(line.text)) return undefined;
  const at = lines.indexOf(line);
  const keyAt = lines.findLastIndex(({ text }, index) => index < at && KEY_LINE.test(text));
  const above = keyAt < 0 ? [] : lines.slice(keyAt, at);
  // Whether the line above holds a top-level key and the start of its value.
  const followsText = /^[\w-]+: +\S/.test(above[0]?.text ?? '');
  const isStray = ({ text }: Line): boolean =>
    /^[^\s#]/.test(text) && !KEY_LINE.test(text) && (followsText || !/^-( |$)/.test(text));
  if (!isStray(line)) return undefined;
  const colon = missingColon(line);
  const margin = marginOfBlock(above);
  if (!followsText || (!margin && above.some(({ text }) => text.trim() === '' || text.startsWith('#')))) {
    return {
      span: line,
      wrong: l10n.t('This line has no key, so it is not valid YAML.'),
      remedy: isFrontmatter
        ? l10n.t('Write it as "key: value", or end the frontmatter with a --- line above it.')
        : l10n.t('Write it as "key: value", or start it with # to make it a comment.'),
      repair: colon,
    };
  }
  const end = lines.findIndex(
    ({ text }, index) => index > at && (/^(#|$)/.test(text) || KEY_LINE.test(text)),
  );
  const strays = lines.slice(at, end < 0 ? undefined : end).filter(isStray);
  const indent = {
    title: l10n.t('Indent the continued lines'),
    edits: strays.map(({ start }) => insertion(start, margin ?? '  ')),
    isGuess: !readsOn(
      [...above, ...strays].map(({ text }) => text),
      above.length,
    ),
  };
  if (colon) {
    return {
      span: line,
      wrong: l10n.t('No colon follows this key, so it is not valid YAML.'),
      remedy: l10n.t('Add one, or indent the line if it continues the value above.'),
      repair: colon,
      alternative: indent,
    };
  }
  return unindented(line, indent);
}

/**
 * A line such as `Triggers: "a", "b"` right below a block of text has slipped out of it. Quoting its value would give valid
 * YAML, but leave those words out of the text.
 */
export function slippedOutOfBlock(mistake: SyntaxMistake, lines: readonly Line[]): SyntaxMistake | undefined {
  const isTopLevel = ({ text }: Line): boolean => /^\S/.test(text);
  const at = lines.findLastIndex((line) => line.start <= mistake.span.start && isTopLevel(line));
  const keyAt = lines.findLastIndex((line, index) => index < at && isTopLevel(line));
  const [line, margin] = [lines[at], marginOfBlock(lines.slice(keyAt, at))];
  if (!line || !margin || !isLabelled(line)) return undefined;
  const end = lines.findIndex(
    (next, index) => index > at && /^(#|[\w-]+ *:)/.test(next.text) && !isLabelled(next),
  );
  const edits = lines
    .slice(at, end < 0 ? undefined : end)
    .filter((each) => each.text.trim() !== '' && indentOf(each) < margin.length)
    .map(({ start }) => insertion(start, margin));
  const repair = { title: l10n.t('Indent the continued lines'), edits, isGuess: true };
  return { ...unindented(line, repair), alternative: mistake.repair };
}

/** It starts with a word and a colon, but keys are not spelt that way. */
function isLabelled({ text }: Line): boolean {
  const label = /^([A-Z\u0080-\uFFFF][^:：]{0,40})[:：]/.exec(text)?.[1];
  return label !== undefined && !FRONTMATTER_KEYS.has(label.toLowerCase());
}

/** The indentation of a `|` or `>` block, if these lines are its key and its text so far. */
function marginOfBlock([key, ...text]: readonly Line[]): string | undefined {
  const isOpen = key && BLOCK_START.test(key.text) && /^ +\S/.test(text.at(-1)?.text ?? '');
  return isOpen ? text.map((line) => /^ +(?=\S)/.exec(line.text)?.[0]).find(Boolean) : undefined;
}

function unindented(line: Line, repair: Repair): SyntaxMistake {
  return {
    span: line,
    wrong: l10n.t('This line continues the value above but is not indented, so it is not valid YAML.'),
    remedy: l10n.t('Indent it.'),
    repair,
  };
}

function missingColon({ text, start }: Line): Repair | undefined {
  const key = /^[\w-]+(?=\s|$)/.exec(text)?.[0] ?? '';
  if (!FRONTMATTER_KEYS.has(key)) return undefined;
  return { title: l10n.t('Add the colon'), edits: [insertion(start + key.length, ':')], isGuess: true };
}

/**
 * Whether the lines from `first` on are plainly more of the description that the lines before them start. Anything but
 * sentences may be a setting that lacks its colon, a list, or a note.
 */
function readsOn(lines: readonly string[], first: number): boolean {
  const isSetting = (line: string, at: number): boolean =>
    /^(- |[\w-]+[:：=]\S|[a-z]+[-_]\S* \S+$)/.test(line) ||
    (/^[a-z]/.test(line) && SENTENCE_END.test(lines[first + at - 1] ?? '')) ||
    (line.split(' ').length < 3 && FRONTMATTER_KEYS.has(line.split(' ')[0]?.toLowerCase() ?? ''));
  return (
    /^(description|when_to_use):/.test(lines[0] ?? '') &&
    // A closed quotation or a comment has ended the value.
    !/^[\w-]+: +(["']).*\1\s*$|\s#/.test(lines.slice(0, first).join(' ')) &&
    SENTENCE_END.test(lines.at(-1) ?? '') &&
    !lines.slice(first).some(isSetting)
  );
}
