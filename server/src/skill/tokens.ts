import { TokenRanks } from './token-ranks';
import { packedVocabulary } from './vocabulary';

// The tokenizer library takes a quarter of a second to load, so this counts with its vocabulary
// alone. A test holds the two to the same answers.

const UPPER = String.raw`[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`;
const LOWER = String.raw`[\p{Ll}\p{Lm}\p{Lo}\p{M}]`;
const LEAD = String.raw`[^\r\n\p{L}\p{N}]?`;
const CONTRACTION = `(?:'(?:[sSdDmMtT]|[lL][lL]|[vV][eE]|[rR][eE]))?`;
/** Merging is quadratic in a piece's length, so runs longer than any in real text are split. */
const RUN = 200;
const PIECE = [
  `${LEAD}${UPPER}{0,${RUN}}${LOWER}{1,${RUN}}${CONTRACTION}`,
  `${LEAD}${UPPER}{1,${RUN}}${CONTRACTION}`,
  String.raw`\p{N}{1,3}| ?[^\s\p{L}\p{N}]{1,${RUN}}[\r\n/]{0,${RUN}}`,
  String.raw`\s{0,${RUN}}[\r\n]|\s{1,${RUN}}(?!\S)|\s`,
].join('|');

const ASCII_CHARACTERS_PER_TOKEN = 4.2;
const OTHER_CHARACTERS_PER_TOKEN = 1.2;

let tokenizer: { readonly ranks: TokenRanks; readonly piece: RegExp } | undefined;

/** Counts with OpenAI's `o200k_base`. */
export function countTokens(text: string): number {
  tokenizer ??= { ranks: new TokenRanks(packedVocabulary()), piece: new RegExp(PIECE, 'uy') };
  const { ranks, piece } = tokenizer;
  const bytes = Buffer.from(text);
  const isAscii = bytes.length === text.length;
  let count = 0;
  piece.lastIndex = 0;
  for (let from = 0, start = 0; piece.test(text); from = piece.lastIndex) {
    const end = isAscii ? piece.lastIndex : start + Buffer.byteLength(text.slice(from, piece.lastIndex));
    count += ranks.rankOf(bytes, start, end) < Infinity ? 1 : countMerged(ranks, bytes, start, end);
    start = end;
  }
  return count;
}

/** For long text, where speed matters more than the last tenth. */
export function estimateTokens(text: string): number {
  // Text beyond ASCII is mostly Chinese, at three bytes a character.
  const others = (Buffer.byteLength(text) - text.length) / 2;
  return Math.round(
    (text.length - others) / ASCII_CHARACTERS_PER_TOKEN + others / OTHER_CHARACTERS_PER_TOKEN,
  );
}

/** Byte pair encoding: joins the neighbours that make the best-ranked token until none do. */
function countMerged(ranks: TokenRanks, bytes: Uint8Array, start: number, end: number): number {
  const bounds: number[] = [];
  for (let at = start; at <= end; at++) bounds.push(at);
  const rankAt = (part: number): number => {
    const [from, to] = [bounds[part], bounds[part + 2]];
    return from === undefined || to === undefined ? Infinity : ranks.rankOf(bytes, from, to);
  };
  const pairs = bounds.map((_, part) => rankAt(part));
  for (let best; (best = Math.min(...pairs)) < Infinity;) {
    const part = pairs.indexOf(best);
    bounds.splice(part + 1, 1);
    pairs.splice(part + 1, 1);
    pairs[part] = rankAt(part);
    if (part > 0) pairs[part - 1] = rankAt(part - 1);
  }
  return bounds.length - 1;
}
