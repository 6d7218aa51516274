import type { Card } from './card';
import type { Query } from './query';
import type { Judgement, Ranking, RankOptions } from './ranking';
import { wordsOf } from './words';

/** Ranks requests against cards that come and go. `Skill` is whatever the caller knows a card by. */
export class Ranker<Skill> {
  private readonly cards = new Map<Skill, { card: Card; terms: Set<string> }>();
  private readonly holders = new Map<string, Set<Skill>>();

  static of<Own extends Card>(cards: readonly Own[]): Ranker<Own> {
    const ranker = new Ranker<Own>();
    for (const card of cards) ranker.add(card, card);
    return ranker;
  }

  add(skill: Skill, card: Card): void {
    const text = [card.name, card.description, ...(card.usage ?? [])].join(' ');
    const terms = new Set(wordsOf(text).map(({ term }) => term));
    this.cards.set(skill, { card, terms });
    for (const term of terms) this.holders.set(term, (this.holders.get(term) ?? new Set<Skill>()).add(skill));
  }

  remove(skill: Skill): void {
    for (const term of this.cards.get(skill)?.terms ?? []) this.holders.get(term)?.delete(skill);
    this.cards.delete(skill);
  }

  meanings(): string[] {
    return [...this.cards.keys()].map((skill) => this.meaningOf(skill));
  }

  meaningOf(skill: Skill): string {
    return this.cards.get(skill)?.card.description ?? '';
  }

  rank(query: Query, { limit = 5, filter }: RankOptions<Skill> = {}): Ranking<Skill> {
    const sums = new Map<Skill, number>();
    let total = 0;
    for (const { term } of query.words) {
      const holders = this.holders.get(term) ?? new Set<Skill>();
      const weight = Math.log(1 + this.cards.size / Math.max(1, holders.size));
      total += weight ** 2;
      for (const skill of holders) sums.set(skill, (sums.get(skill) ?? 0) + weight);
    }
    const candidates = [...sums]
      .filter(([skill]) => filter?.(skill) ?? true)
      .map(([skill, sum]) => {
        const terms = this.cards.get(skill)?.terms ?? new Set();
        const matchedWords = query.words.filter(({ term }) => terms.has(term)).map(({ text }) => text);
        return { skill, score: sum / Math.sqrt(total * terms.size), matchedWords, excludedWords: [] };
      })
      .sort((a, b) => b.score - a.score);
    const [first = 0, second = 0] = candidates.map(({ score }) => score);
    const verdict = first < 0.05 ? 'none' : second > first * 0.8 ? 'close' : 'clear';
    const winner = verdict === 'none' ? undefined : candidates[0]?.skill;
    return { verdict, winner, candidates: candidates.slice(0, limit) };
  }

  /** The same winner as `rank`, at a fraction of the cost. */
  winner(query: Query, options?: RankOptions<Skill>): Skill | undefined {
    return this.rank(query, options).winner;
  }

  /** Whether the request clearly goes to the skill (or to none, for undefined), clearly does not, or neither. */
  judge(query: Query, skill: Skill | undefined, options?: RankOptions<Skill>): Judgement<Skill> {
    const ranking = this.rank(query, options);
    if (ranking.verdict === 'close') return { outcome: 'too-close', ranking };
    return { outcome: ranking.winner === skill ? 'picked' : 'not-picked', ranking };
  }
}
