import { clausesOfCard, type Card } from '../card';
import { wordsOf, type Word } from '../words';
import { profileOf, speaksOf, type Profile } from './profile';

const QUOTED = /["“「]([^"“”「」\n]{3,100})["”」]|(?<!\w)'([^'\n]{3,100})'(?!\w)/g;
/** What follows is put as a request, or nearly so. */
const LEAD_IN =
  /\b(?:(?:asks?|asked|wants?|needs?) (?:you )?to|asks? for|use (?:this skill |it )?(?:when|for))\b|需要|想要|要求|用于/gi;
const PHRASE_END = /[.;:,()!?](?:\s|$)|[。；：，、（）]|时(?:使用|调用|触发)?|\n| {2}/;
const PERSON = /\b(?:users?|you|they|someone)\b|用户/i;

const MIN_SHARED_WORDS = 2;
const MIN_COVERAGE = 0.75;
const MAX_LENGTH = 100;

/** A request that fits both cards, taken from their examples, quoted triggers or "use when" phrases. */
export function sharedRequest(a: Card, b: Card): string | undefined {
  const profiles = [profileOf(a), profileOf(b)];
  const fitting = [...requestsIn(a), ...requestsIn(b)]
    .map((written) => written.replace(/\s+/g, ' ').replace(/^\W*(?:(?:or|and) )?(?=\w)|[\s,.，。]+$/g, ''))
    .filter((text) => text.length <= MAX_LENGTH)
    .map((text) => ({ text, fit: fitOf(text, profiles) }))
    .filter(({ fit }) => fit > 0);
  return fitting.sort((x, y) => y.fit - x.fit)[0]?.text;
}

function requestsIn(card: Card): string[] {
  const { claims } = clausesOfCard(card);
  const examples = (card.examples ?? []).filter(({ use }) => use).map(({ query }) => query);
  const quoted = [...claims.matchAll(QUOTED)].map(([, double, single]) => double ?? single ?? '');
  const phrases = [...claims.matchAll(LEAD_IN)].flatMap(({ 0: leadIn, index }) => {
    const [sentence = ''] = claims.slice(index + leadIn.length, index + 400).split(/\.(?:\s|$)|。/, 1);
    return [sentence, ...sentence.split(PHRASE_END)].filter(
      (phrase) => !PERSON.test(phrase) && !/["“”「」]|时(?:使用|调用|触发)/.test(phrase),
    );
  });
  return [...examples, ...quoted, ...phrases];
}

/** More shared words are better; a word that only one card has would decide the request. */
function fitOf(request: string, profiles: readonly Profile[]): number {
  const words = wordsOf(request).filter(({ term }) => !term.isWeak && term.kind !== 'character');
  const isShared = ({ term }: Word): boolean => profiles.every((profile) => speaksOf(profile, term));
  const shared = words.filter(isShared).length;
  const coverage = shared / words.length;
  return shared >= MIN_SHARED_WORDS && coverage >= MIN_COVERAGE ? Math.sqrt(shared) * coverage ** 4 : 0;
}
