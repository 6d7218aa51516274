import { groupBy } from '../base/group-by';
import { canNameSubject, isContentTerm, termsOf } from '../matching/words';

/** A text with fewer, such as "go on", is in no group. */
const MIN_SHARED_WORDS = 2;
const MIN_SIMILARITY = 0.25;
/** Added to the number of texts, so that among a few, a word that they all share still has weight. */
const SMOOTHING = 20;

/** Each word's weight, scaled to a length of 1. */
type Vector = ReadonlyMap<number, number>;

/** Groups texts by their rarer words. Each joins the group whose first text is most like it, so no chain forms. */
export function groupSimilar(texts: readonly string[]): string[][] {
  const worded = texts
    .map((text) => ({ text, words: wordsIn(text) }))
    .filter(({ words }) => words.length >= MIN_SHARED_WORDS);
  const uses = groupBy(
    worded.flatMap(({ words }) => words),
    (word) => word,
  );
  const weightOf = (word: number): number =>
    Math.log((worded.length + SMOOTHING) / (uses.get(word)?.length ?? 1));
  const groups: { first: Vector; texts: string[] }[] = [];
  for (const { text, words } of worded) {
    const length = Math.hypot(...words.map(weightOf));
    const vector = new Map(words.map((word) => [word, weightOf(word) / length]));
    const scores = groups.map(({ first }) => similarity(first, vector));
    const nearest = groups[scores.indexOf(Math.max(MIN_SIMILARITY, ...scores))];
    if (nearest) nearest.texts.push(text);
    else groups.push({ first: vector, texts: [text] });
  }
  return groups.map((group) => group.texts);
}

function wordsIn(text: string): number[] {
  const terms = termsOf(text).filter((term) => isContentTerm(term) && canNameSubject(term.stem));
  return [...new Set(terms.map(({ key }) => key))];
}

function similarity(a: Vector, b: Vector): number {
  let [shared, product] = [0, 0];
  for (const [word, weight] of a) {
    const other = b.get(word);
    if (other === undefined) continue;
    shared++;
    product += weight * other;
  }
  return shared >= MIN_SHARED_WORDS ? product : 0;
}
