import { ALTERNATIVES } from '../vocabulary';
import { wordsOf } from '../words';
import { speaksOf, type Profile } from './profile';

/** What each trait of a pair multiplies the likeness of its descriptions by. */
const FACTORS = {
  /** `pdf` and `pdf-forms`: a request for the narrow one fits the broad one too. */
  nestedNames: 2.5,
  /** `mail-send` and `mail-search`: one author, who meant them to differ. */
  samePrefix: 0.5,
  /** `mail-send-py` and `chat-send-py`: names from one template. */
  sameTemplate: 0.35,
  /** By how many of the two have a subject that the other never speaks of. */
  ownSubjects: [1, 0.7, 0.3],
};

/** Namesakes this alike are one skill, perhaps in two versions. */
const COPY_LIKENESS = 0.7;

const REFERRALS = /\b(?:use|see|prefer|unlike) (?:the )?\S+|\b\w{1,64}`? skill\b|[用见] ?`?\w+/gi;

const CHOICES = ALTERNATIVES.map((line) => new Set(wordsOf(line.join(' ')).map(({ term }) => term.key)));

/** How far two cards ask for the same requests, given the cosine of their words. Zero rules it out. */
export function contestBetween(a: Profile, b: Profile, likeness: number): number {
  const isSettled = a.card.name === b.card.name ? likeness > COPY_LIKENESS : defersTo(a, b) || defersTo(b, a);
  if (isSettled || areAlternatives(a, b)) return 0;
  // No difference of names excuses the very same words.
  if (a.claims === b.claims) return Infinity;
  const ownSubjects = Number(hasOwnSubject(a, b)) + Number(hasOwnSubject(b, a));
  return likeness * evidenceOf(a, b) * namingFactor(a, b) * (FACTORS.ownSubjects[ownSubjects] ?? 1);
}

/** Two short texts are often alike by chance; many shared words seldom are. */
function evidenceOf(a: Profile, b: Profile): number {
  let shared = 1;
  for (const [key, weight] of a.weights)
    if (!key.startsWith('~')) shared += Math.min(1, weight, b.weights.get(key) ?? 0);
  return Math.sqrt(shared);
}

function namingFactor({ nameParts: a }: Profile, { nameParts: b }: Profile): number {
  const shared = [...new Set(a)].filter((part) => b.includes(part)).length;
  if (shared === Math.min(new Set(a).size, new Set(b).size)) return FACTORS.nestedNames;
  return (a[0] === b[0] ? FACTORS.samePrefix : 1) * (shared > 1 ? FACTORS.sameTemplate : 1);
}

function hasOwnSubject(own: Profile, other: Profile): boolean {
  return own.subjects.some((term) => !speaksOf(other, term));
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
  const refused = new Set(wordsOf(own.refusals).map(({ term }) => term.key));
  const distinct = other.subjects.filter(({ key }) => !own.weights.has(key));
  return distinct.length > 0 && distinct.every(({ key }) => refused.has(key));
}

function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); name && at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
  }
  return false;
}
