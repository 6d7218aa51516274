import { sentencesOf } from '../clauses';
import { ALTERNATIVES } from '../vocabulary';
import { termsOf } from '../words';
import { speaksOf, type Profile } from './profile';

/** Beside a sentence that both have, one must speak of this much of the rest of the other. */
const MIN_SHARE_BESIDE_BOILERPLATE = 0.2;

const REFERRALS = /\b(?:use|see|prefer|unlike) (?:the )?\S+|\b\w{1,64}`? skill\b|[用见] ?`?\w+/gi;

const CHOICES = ALTERNATIVES.map((line) => new Set(termsOf(line.join(' ')).map(({ key }) => key)));

/** Whether two cards are no rivals however alike they read. */
export function areSetApart(a: Profile, b: Profile): boolean {
  if (a.card.name === b.card.name) return false;
  return areAlternatives(a, b) || defersTo(a, b) || defersTo(b, a) || shareOnlyBoilerplate(a, b);
}

function areAlternatives(a: Profile, b: Profile): boolean {
  return CHOICES.some((choices) => {
    const [first, second] = [a, b].map(({ name }) =>
      name.map(({ key }) => key).filter((key) => choices.has(key)),
    );
    return first?.length && second?.length && !first.some((key) => second.includes(key));
  });
}

/** Whether one states the boundary: it names the other, or turns away all that the other is about. */
function defersTo(own: Profile, other: Profile): boolean {
  const name = other.card.name.toLowerCase();
  // A name of one plain word may be just that word, unless it stands in a refusal or after "use".
  const { description } = own.card;
  const elsewhere = other.nameParts.length > 1 ? description : description.match(REFERRALS)?.join(' ');
  if (mentions(`${own.refusals} ${elsewhere ?? ''}`.toLowerCase(), name)) return true;
  const refused = new Set(termsOf(own.refusals).map(({ key }) => key));
  const distinct = other.subjects.filter(({ key }) => !own.weights.has(key));
  return distinct.length > 0 && distinct.every(({ key }) => refused.has(key));
}

/** In a small registry, rarity cannot tell a stock sentence from a claim. What stands beside it can. */
function shareOnlyBoilerplate(a: Profile, b: Profile): boolean {
  const [first, second] = [restOf(a, b), restOf(b, a)];
  if (!first || !second) return false;
  const least = first.hasStockSentence ? MIN_SHARE_BESIDE_BOILERPLATE : 0;
  return first.sharedPart <= least && second.sharedPart <= least;
}

/** Of the sentences that the other does not have word for word. Undefined if they say nothing. */
function restOf(own: Profile, other: Profile): { hasStockSentence: boolean; sharedPart: number } | undefined {
  const tidy = ({ claims }: Profile): string[] =>
    sentencesOf(claims)
      .map((sentence) => sentence.replace(/\s+/g, ' ').trim())
      .filter((sentence) => sentence.length > 1);
  const [sentences, others] = [tidy(own), new Set(tidy(other))];
  const rest = sentences.filter((sentence) => !others.has(sentence));
  const terms = termsOf(rest.join(' ')).filter(({ isWeak, kind }) => !isWeak && kind !== 'character');
  if (terms.length === 0) return undefined;
  const shared = terms.filter((term) => speaksOf(other, term));
  return { hasStockSentence: rest.length < sentences.length, sharedPart: shared.length / terms.length };
}

function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); name && at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
  }
  return false;
}
