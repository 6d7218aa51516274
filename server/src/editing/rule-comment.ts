import { RULES } from '../rules/all';
import { lineAround, type SourceFile } from '../base/source';
import { wordEnd } from './cursor/cursor';
import type { WordSuggestions } from './shapes/shape';

const IGNORE_COMMENT = /(?:#|<!--)[ \t]*skilldesk-ignore[ \t]+(?:[\w-]+,[ \t]*)*([\w-]*)$/;

/** The ids of the rules, in a comment that silences some. */
export function ruleSuggestions(source: SourceFile, offset: number): WordSuggestions | undefined {
  const typed = IGNORE_COMMENT.exec(source.text.slice(lineAround(source, offset).start, offset))?.[1];
  if (typed === undefined) return undefined;
  return {
    word: { start: offset - typed.length, end: wordEnd(source.text, offset, /^(?:-?\w)*/) },
    suggestions: RULES.map(({ id, summary }) => ({ value: id, kind: 'value', card: () => summary })),
  };
}
