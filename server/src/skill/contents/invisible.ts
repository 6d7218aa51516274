import { derivedFromText } from '../../base/derived';
import type { SourceFile, Span } from '../../base/source';

// Joiners and direction marks are left out: emoji, Persian, Hebrew and Indic text need them.
const INVISIBLE =
  /[^\P{Cc}\t\n\r]|[\u2028\u2029]|[\u200B\u202A-\u202E\u2060-\u2069\uFEFF]+|(?<=[!-~])[\u200C\u200D]+(?=[ -~])|\u{1F3F4}[\u{E0061}-\u{E007A}]{5}\u{E007F}|[\u{E0000}-\u{E007F}]+|[\uFE00-\uFE0F\u{E0100}-\u{E01EF}]{3,}/gu;
/** A pre-filter, several times faster than a pattern with Unicode classes. */
const MAY_BE_INVISIBLE =
  // eslint-disable-next-line no-control-regex, no-misleading-character-class -- these are what it looks for
  /[\0-\b\v\f\x0E-\x1F\x7F-\x9F\u200B-\u200D\u2028-\u202E\u2060-\u2069\uFE00-\uFE0E\uFEFF\uDB40]/;
const FLAG = '\u{1F3F4}';
const TAG_OFFSET = 0xe0000;

/** Runs of characters that a reader does not see. */
export const invisibleIn = derivedFromText(({ text }: SourceFile): readonly Span[] =>
  MAY_BE_INVISIBLE.test(text)
    ? [...text.matchAll(INVISIBLE)]
        // The flags of England, Scotland and Wales are spelt with tag characters.
        .filter(([found]) => !found.startsWith(FLAG))
        .map(({ 0: found, index }) => ({ start: index, end: index + found.length }))
    : [],
);

/** What a model reads in a run of tag characters, which mirror ASCII. Empty for any other run. */
export function spelledByTags(run: string): string {
  const tags = run.match(/[\u{E0020}-\u{E007E}]/gu) ?? [];
  return tags.map((tag) => String.fromCodePoint((tag.codePointAt(0) ?? 0) - TAG_OFFSET)).join('');
}

export function codeOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}
