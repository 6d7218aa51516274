import { byIdentity, meaningOfCard, type Card } from './card';
import { isFirm, type Confidence, type Evidence } from './confidence';
import type { Query } from './query';
import type { Judgement, JudgeOptions, Ranking, RankOptions } from './ranking';
import { FITS, outcomeFor, outcomeForNone, verdictOf } from './verdict';
import { WordIndex, type Indexed } from './word-index';

const CANDIDATES = 5;
const MEANING_WEIGHT = 0.52;
/** Texts on different subjects come this near by chance. */
const CHANCE_SIMILARITY = 0.15;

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
    return this.rankingOf(query, this.best(this.scorer(query, options), countFor(options), options), options);
  }

  /** The same winner as `rank`, at a fraction of the cost. */
  winner(query: Query, options: RankOptions<Skill> = {}): Skill | undefined {
    const [best] = this.best(this.scorer(query, options), 1, options);
    return best && best.score >= FITS ? best.member.skill : undefined;
  }

  /** A quick test that is false only for requests that the skill cannot win by words. */
  reachOf(skill: Skill): (query: Query) => boolean {
    const member = this.members.get(skill);
    // Scores are rounded.
    return member ? this.index.reachOf(member.indexed, FITS * 0.999) : () => false;
  }

  /** Whether the request clearly goes to the skill (or to none, for undefined), clearly does not, or neither. */
  judge(query: Query, skill: Skill | undefined, options: JudgeOptions<Skill> = {}): Judgement<Skill> {
    const scoreOf = this.scorer(query, options);
    const matches = this.best(scoreOf, countFor(options), options);
    const member =
      skill === undefined || options.filter?.(skill) === false ? undefined : this.members.get(skill);
    const own = member ? Math.max(0, scoreOf(member)) : 0;
    const other = matches.find((match) => match.member.skill !== skill)?.score ?? 0;
    return {
      outcome: skill === undefined ? outcomeForNone(other) : outcomeFor(own, other, !options.expectsOther),
      ranking: this.rankingOf(query, matches, options),
    };
  }

  /** How far to trust `winner`. */
  confidence(query: Query, winner: Skill | undefined, options: RankOptions<Skill> = {}): Confidence {
    if (winner === undefined) return 'none';
    const evidence = this.evidenceFor(query, winner, options);
    return evidence && isFirm(evidence) ? 'firm' : 'weak';
  }

  /** Undefined unless the skill clearly leads by words alone. */
  evidenceFor(
    query: Query,
    skill: Skill,
    { filter, withoutOwnExample }: RankOptions<Skill> = {},
  ): Evidence | undefined {
    const member = this.members.get(skill);
    if (!member) return undefined;
    const scoreOf = this.scorer(query, { withoutOwnExample });
    const score = scoreOf(member);
    const runnerUp = this.best(scoreOf, 2, { filter }).find((match) => match.member !== member)?.score ?? 0;
    if (verdictOf(score, runnerUp) !== 'clear') return undefined;
    const hasIntent = query.request !== undefined;
    return { score, runnerUp, hasIntent, ...this.index.coverage(query, member.indexed) };
  }

  /** The top matches, best first. The filter is called only for those that score high enough. */
  private best(
    scoreOf: (member: Member<Skill>) => number,
    count: number,
    { filter }: RankOptions<Skill>,
  ): Scored<Skill>[] {
    const best: Scored<Skill>[] = [];
    let least = Number.MIN_VALUE;
    for (const member of this.members.values()) {
      const score = scoreOf(member);
      if (score < least || filter?.(member.skill) === false) continue;
      const scored = { member, score };
      best.splice(best.findLastIndex((other) => bestFirst(other, scored) <= 0) + 1, 0, scored);
      if (best.length > count) best.pop();
      if (best.length === count) least = best[count - 1]?.score ?? least;
    }
    return best;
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
    options: RankOptions<Skill>,
  ): Ranking<Skill> {
    const { limit = CANDIDATES, withoutOwnExample } = options;
    const [best, second] = matches;
    const verdict = verdictOf(best?.score ?? 0, second?.score ?? 0);
    const winner = verdict === 'none' ? undefined : best?.member.skill;
    return {
      verdict,
      winner,
      confidence: this.confidence(query, winner, options),
      candidates: matches.slice(0, limit).map(({ member, score }) => ({
        skill: member.skill,
        score: Math.min(1, score),
        ...this.index.explain(query, member.indexed, withoutOwnExample),
      })),
    };
  }
}

/** A verdict needs the runner-up. */
function countFor({ limit = CANDIDATES }: { limit?: number }): number {
  return Math.max(2, limit);
}

function bestFirst<Skill>(a: Scored<Skill>, b: Scored<Skill>): number {
  return b.score - a.score || byIdentity(a.member.indexed.card, b.member.indexed.card);
}
