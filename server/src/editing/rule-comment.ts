import { RULES } from '../rules/all';
import { lineAround, type SourceFile } from '../base/source';
import { wordEnd } from './cursor/cursor';
import type { WordOffers } from './shapes/shape';

const SILENCING = /(?:#|<!--)[ \t]*skilldesk-ignore[ \t]+(?:[\w-]+,[ \t]*)*([\w-]*)$/;

/** The ids of the rules, in a comment that silences some. */
export function ruleOffers(source: SourceFile, offset: number): WordOffers | undefined {
  const typed = SILENCING.exec(source.text.slice(lineAround(source, offset).start, offset))?.[1];
  if (typed === undefined) return undefined;
  return {
    word: { start: offset - typed.length, end: wordEnd(source.text, offset, /^(?:-?\w)*/) },
    offers: RULES.map(({ id, summary }) => ({ value: id, kind: 'value', card: () => summary })),
  };
}
