import { byIdentity, meaningOfCard, type Card } from './card';
import type { Query } from './query';
import type { Judgement, JudgeOptions, Ranking, RankOptions } from './ranking';
import { FITS, outcomeFor, outcomeForNone, verdictOf } from './verdict';
import { WordIndex, type Indexed } from './word-index';

const MEANING_WEIGHT = 0.42;
/** Texts on different subjects come this near by chance. */
const CHANCE_SIMILARITY = 0.2;

interface Member<Skill> {
  readonly skill: Skill;
  readonly indexed: Indexed;
  meaning?: string;
}

interface Scored<Skill> {
  readonly member: Member<Skill>;
  readonly score: number;
}

/** Ranks requests against cards that come and go. `Skill` is whatever the caller knows a card by. */
export class Ranker<Skill> {
  private readonly index = new WordIndex();
  private readonly members = new Map<Skill, Member<Skill>>();

  static of<Own extends Card>(cards: readonly Own[]): Ranker<Own> {
    const ranker = new Ranker<Own>();
    for (const card of cards) ranker.add(card, card);
    return ranker;
  }

  add(skill: Skill, card: Card): void {
    this.remove(skill);
    this.members.set(skill, { skill, indexed: this.index.add(card) });
  }

  remove(skill: Skill): void {
    const member = this.members.get(skill);
    if (member) this.index.remove(member.indexed);
    this.members.delete(skill);
  }

  /** The texts whose vectors stand for the cards. */
  meanings(): string[] {
    return [...this.members.keys()].map((skill) => this.meaningOf(skill));
  }

  meaningOf(skill: Skill): string {
    const member = this.members.get(skill);
    return member ? (member.meaning ??= meaningOfCard(member.indexed.card)) : '';
  }

  rank(query: Query, options: RankOptions<Skill> = {}): Ranking<Skill> {
    return this.rankingOf(query, this.matches(query, options), options);
  }

  /** The same winner as `rank`, at a fraction of the cost. */
  winner(query: Query, options: RankOptions<Skill> = {}): Skill | undefined {
    const scoreOf = this.scorer(query, options);
    let best: Scored<Skill> | undefined;
    for (const member of this.members.values()) {
      const score = scoreOf(member);
      if (score < (best?.score ?? FITS) || options.filter?.(member.skill) === false) continue;
      if (!best || bestFirst({ member, score }, best) < 0) best = { member, score };
    }
    return best?.member.skill;
  }

  /** Whether the request clearly goes to the skill (or to none, for undefined), clearly does not, or neither. */
  judge(query: Query, skill: Skill | undefined, options: JudgeOptions<Skill> = {}): Judgement<Skill> {
    const matches = this.matches(query, options);
    const own = matches.find(({ member }) => member.skill === skill)?.score ?? 0;
    const other = matches.find(({ member }) => member.skill !== skill)?.score ?? 0;
    return {
      outcome: skill === undefined ? outcomeForNone(other) : outcomeFor(own, other, !options.expectsOther),
      ranking: this.rankingOf(query, matches, options),
    };
  }

  private matches(query: Query, options: RankOptions<Skill>): Scored<Skill>[] {
    const scoreOf = this.scorer(query, options);
    return [...this.members.values()]
      .map((member) => ({ member, score: scoreOf(member) }))
      .filter(({ member, score }) => score > 0 && options.filter?.(member.skill) !== false)
      .sort(bestFirst);
  }

  private scorer(
    query: Query,
    { withoutOwnExample, similarity }: RankOptions<Skill>,
  ): (member: Member<Skill>) => number {
    const byWords = this.index.scorer(query, withoutOwnExample);
    if (!similarity) return ({ indexed }) => byWords(indexed);
    return ({ indexed, skill }) =>
      byWords(indexed) + MEANING_WEIGHT * Math.max(0, (similarity(skill) ?? 0) - CHANCE_SIMILARITY);
  }

  private rankingOf(
    query: Query,
    matches: readonly Scored<Skill>[],
    { limit = 5, withoutOwnExample }: RankOptions<Skill>,
  ): Ranking<Skill> {
    const [best, second] = matches;
    const verdict = verdictOf(best?.score ?? 0, second?.score ?? 0);
    return {
      verdict,
      winner: verdict === 'none' ? undefined : best?.member.skill,
      candidates: matches.slice(0, limit).map(({ member, score }) => ({
        skill: member.skill,
        score: Math.min(1, score),
        ...this.index.explain(query, member.indexed, withoutOwnExample),
      })),
    };
  }
}

function bestFirst<Skill>(a: Scored<Skill>, b: Scored<Skill>): number {
  return b.score - a.score || byIdentity(a.member.indexed.card, b.member.indexed.card);
}
