import { isContentTerm, termsOf } from '../words';
import { hasTerm, type Profile } from './profile';

const QUOTED = /["“「]([^"“”「」\n]{3,100})["”」]|(?<!\w)'((?:[^'\n]|'\w){3,100})'(?!\w)/g;
/** Phrases after which a description usually words a request. */
const LEAD_IN =
  /\b(?:(?:asks?|asked|wants?|needs?) (?:you )?to|asks? for|use (?:this skill |it )?(?:when|for))\b|需要|想要|要求|用于/gi;
const SENTENCE_END = /\.(?:\s|$)|。|时(?:使用|调用|触发)| {2}/;
const PHRASE_END = /[;:,!?](?:\s|$)|[；：，、\n]/;
/** Talk about a request rather than one, or a piece cut out of a bracket or a quotation. */
const UNFIT = /\b(?:users?|you|they|someone|when)\b|用户|[()（）"“”「」]|(?<!\w)'|'(?!\w)/i;
const JOINT = /^ ?(?:(?:or|and|any) )*|[ ,.，。]{1,3}$/g;

const MIN_SHARED_WORDS = 2;
const MIN_COVERAGE = 0.75;
const MAX_LENGTH = 100;
/** The bonus for a phrase that both descriptions have word for word. */
const VERBATIM_GAIN = 2;

/** A request that fits both cards, taken from their examples, quoted triggers or "use when" phrases. */
export function sharedRequest(a: Profile, b: Profile): string | undefined {
  const fitting = [...requestsIn(a), ...requestsIn(b)]
    .filter((text) => text.length <= MAX_LENGTH)
    .map((written) => written.replace(/\s+/g, ' ').replace(JOINT, ''))
    .map((text) => ({ text, fit: fitOf(text, a, b) }))
    .filter(({ fit }) => fit > 0);
  return fitting.sort((x, y) => y.fit - x.fit || (x.text < y.text ? -1 : 1))[0]?.text;
}

function requestsIn({ card, claims }: Profile): string[] {
  const examples = (card.examples ?? []).filter(({ use }) => use).map(({ query }) => query);
  const quoted = [...claims.matchAll(QUOTED)].map(([, double, single]) => double ?? single ?? '');
  const phrases = [...claims.matchAll(LEAD_IN)].flatMap(({ 0: leadIn, index }) => {
    const [sentence = ''] = claims
      .slice(index + leadIn.length, index + 4 * MAX_LENGTH)
      .split(SENTENCE_END, 1);
    return [sentence, ...sentence.split(PHRASE_END)].filter((phrase) => !UNFIT.test(phrase));
  });
  return [...examples, ...quoted, ...phrases];
}

/** More shared words are better; a word that only one card has would decide the request. */
function fitOf(request: string, a: Profile, b: Profile): number {
  if (!/[ \u4e00-\u9fff]/.test(request)) return 0;
  const terms = termsOf(request).filter(isContentTerm);
  const shared = terms.filter((term) => hasTerm(a, term) && hasTerm(b, term)).length;
  const coverage = shared / terms.length;
  if (shared < MIN_SHARED_WORDS || coverage < MIN_COVERAGE) return 0;
  const isInBoth = a.claims.includes(request) && b.claims.includes(request);
  return Math.sqrt(shared) * coverage ** 4 * (isInBoth ? VERBATIM_GAIN : 1);
}
