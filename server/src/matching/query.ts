import { wordsOf, type Word } from './words';

/** A request read once, to be ranked any number of times by any ranker. */
export interface Query {
  readonly text: string;
  /** What an embedding model is given. */
  readonly meaning: string;
  readonly words: readonly Word[];
}

export function prepareQuery(text: string): Query {
  return {
    text,
    meaning: text.trim().slice(0, 2000),
    words: [...new Map(wordsOf(text).map((word) => [word.term, word])).values()],
  };
}
