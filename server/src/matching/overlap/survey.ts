import { wordingOf, type Card } from '../card';
import { Overlaps, type Neighbour } from './overlaps';

/** What shows an author that two skills overlap. */
export interface Evidence {
  /** The words that both claim, as this skill writes them, most important first. */
  readonly contestedWords: readonly string[];
  /** A request that fits both, where one can be found in their own words. */
  readonly sharedRequest: string | undefined;
}

/** For each card, those that it overlaps, by their positions. Plain data, so that another thread can make it. */
export type Survey = readonly (readonly (Neighbour<number> & Evidence)[])[];

export function surveyOf(cards: readonly Card[]): Survey {
  const overlaps = new Overlaps<number>();
  cards.forEach((card, position) => overlaps.add(position, card));
  return cards.map((_, position) => {
    // A rival may have hundreds of copies.
    const byWording = new Map<string, Evidence>();
    return overlaps.overlapping(position).map(({ skill, score, isDoubtful, isDuplicate }) => {
      const wording = wordingOf(cards[skill] as Card);
      const evidence = byWording.get(wording) ?? {
        contestedWords: overlaps.contestedWords(position, skill),
        sharedRequest: overlaps.sharedRequest(position, skill),
      };
      byWording.set(wording, evidence);
      return { skill, score, isDoubtful, isDuplicate, ...evidence };
    });
  });
}
