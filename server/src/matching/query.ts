import { wordsOf, type Word } from './words';

/** A request read once, to be ranked any number of times by any ranker. */
export interface Query {
  readonly text: string;
  readonly words: readonly Word[];
}

export function prepareQuery(text: string): Query {
  return { text, words: [...new Map(wordsOf(text).map((word) => [word.term, word])).values()] };
}
