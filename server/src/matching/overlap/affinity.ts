import { speaksOf, type Profile } from './profile';

/** What each trait of a pair multiplies its affinity by. */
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

/** No difference of names excuses the very same words. */
const SAME_CLAIMS = 100;

/** How much the likeness of two cards' words says about their asking for the same requests. */
export function affinityOf(a: Profile, b: Profile): number {
  if (a.claims === b.claims) return SAME_CLAIMS;
  const ownSubjects = Number(hasOwnSubject(a, b)) + Number(hasOwnSubject(b, a));
  return evidenceOf(a, b) * namingFactor(a, b) * (FACTORS.ownSubjects[ownSubjects] ?? 1);
}

/** Two short texts are often alike by chance; many shared words seldom are. */
function evidenceOf(a: Profile, b: Profile): number {
  let shared = 1;
  a.weights.forEach((weight, key) => {
    if (key[0] !== '~') shared += Math.min(1, weight, b.weights.get(key) ?? 0);
  });
  return Math.sqrt(shared);
}

function namingFactor({ nameParts: a }: Profile, { nameParts: b }: Profile): number {
  const shared = a.filter((part) => b.includes(part)).length;
  if (shared === Math.min(a.length, b.length)) return FACTORS.nestedNames;
  return (a[0] === b[0] ? FACTORS.samePrefix : 1) * (shared > 1 ? FACTORS.sameTemplate : 1);
}

function hasOwnSubject(own: Profile, other: Profile): boolean {
  return own.subjects.some((term) => !speaksOf(other, term));
}
