import { sentencesOf } from '../clauses';
import { ALTERNATIVES } from '../vocabulary';
import { isContentTerm, termsOf, type Term } from '../words';
import { hasTerm, type Profile } from './profile';

/** Cards that share a whole sentence overlap only if one also has this share of the other's remaining terms. */
const MIN_SHARE_BESIDE_BOILERPLATE = 0.2;
const MIN_FAMILY_NAME_PARTS = 3;

const REFERRALS = /\b(?:use|see|prefer|unlike) (?:the )?\S+|\b\w{1,64}`? skill\b|[用见] ?`?\w+/gi;

/** For each word in `ALTERNATIVES`, the keys of its whole line. */
const CHOICES = new Map(
  ALTERNATIVES.flatMap((line) => {
    const keys = termsOf(line.join(' ')).map(({ key }) => key);
    return keys.map((key) => [key, keys]);
  }),
);

/** Whether something rules out an overlap, however similar the words are. */
export function areDistinct(a: Profile, b: Profile): boolean {
  if (shareOnlyNames(a, b)) return true;
  if (a.card.name === b.card.name) return false;
  return (
    areAlternatives(a, b) ||
    differInSubject(a, b) ||
    isInverse(a, b) ||
    isInverse(b, a) ||
    haveStatedBoundary(a, b) ||
    shareOnlyBoilerplate(a, b)
  );
}

export function haveStatedBoundary(a: Profile, b: Profile): boolean {
  return defersTo(a, b) || defersTo(b, a);
}

function areAlternatives(a: Profile, b: Profile): boolean {
  return a.name.some(({ key }) => {
    const others = b.name.filter((term) => CHOICES.get(key)?.includes(term.key));
    return others.length > 0 && !others.some((other) => a.name.some((term) => term.key === other.key));
  });
}

/** Long names that differ in one part, which its own description repeats and the other lacks. */
function differInSubject(a: Profile, b: Profile): boolean {
  const isOwn = (own: Profile, other: Profile): boolean => {
    const [part, ...more] = own.nameParts.filter((one) => !other.nameParts.includes(one));
    if (part === undefined || more.length > 0 || own.nameParts.length < MIN_FAMILY_NAME_PARTS) return false;
    const timesIn = ({ claims }: Profile): number => claims.toLowerCase().split(part).length - 1;
    return timesIn(own) > 1 && timesIn(other) === 0;
  };
  return isOwn(a, b) && isOwn(b, a);
}

/** The input of one is the output of the other, as with `csv-to-json` and `json-to-csv`. */
function isInverse({ nameParts: own }: Profile, { nameParts: other }: Profile): boolean {
  const source = own[own.indexOf('to') - 1];
  return source !== undefined && other.includes('to') && source === other[other.indexOf('to') + 1];
}

/** Whether `own` refers to the other skill by its name. */
export function refersTo(own: Profile, other: Profile): boolean {
  const name = other.card.name.toLowerCase();
  // "pricing" or "real-time" may be just a word, unless it stands in a refusal or after "use".
  const isPlainWord = other.nameParts.length === 1 || mentions(other.claims.toLowerCase(), name);
  const { description } = own.card;
  const elsewhere = isPlainWord ? description.match(REFERRALS)?.join(' ') : description;
  return mentions(`${own.refusals} ${elsewhere ?? ''}`.toLowerCase(), name);
}

/** Whether `own` names the other skill, or excludes all of the other's subjects. */
function defersTo(own: Profile, other: Profile): boolean {
  if (refersTo(own, other)) return true;
  const refused = new Set(termsOf(own.refusals).map(({ key }) => key));
  const distinct = other.subjects.filter((term) => !hasTerm(own, term));
  return distinct.length > 0 && distinct.every(({ key }) => refused.has(key));
}

/** Only the names have words in common, as when `deploy-notify` is named after `deploy`. */
function shareOnlyNames(a: Profile, b: Profile): boolean {
  return a.isChinese === b.isChinese && (coverage(a.terms, b) === 0 || coverage(b.terms, a) === 0);
}

/** With few skills a template sentence looks rare, so this compares the text around it. */
function shareOnlyBoilerplate(a: Profile, b: Profile): boolean {
  const [first, second] = [tidySentences(a), tidySentences(b)];
  const stock = first.filter((sentence) => second.includes(sentence));
  const least = stock.length > 0 ? MIN_SHARE_BESIDE_BOILERPLATE : 0;
  const termsBeside = (sentences: string[], { terms }: Profile): readonly Term[] =>
    stock.length > 0 ? termsOf(sentences.filter((sentence) => !stock.includes(sentence)).join(' ')) : terms;
  return coverage(termsBeside(first, a), b) <= least && coverage(termsBeside(second, b), a) <= least;
}

function tidySentences({ claims }: Profile): string[] {
  return sentencesOf(claims.replace(/ {2,}/g, ' '))
    .map((sentence) => sentence.replaceAll('\n', ' ').trim())
    .filter((sentence) => sentence.length > 1);
}

/** The share of the content terms that the other card has; 1 if there are none. */
function coverage(terms: readonly Term[], other: Profile): number {
  const content = terms.filter(isContentTerm);
  return content.length > 0 ? content.filter((term) => hasTerm(other, term)).length / content.length : 1;
}

function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); name && at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
  }
  return false;
}
