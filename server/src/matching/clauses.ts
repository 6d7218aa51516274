import type { Span } from '../base/source';

/** A description, split into claims (what the skill is for) and refusals (what it is not for). */
export interface Clauses {
  /** The description with the rest blanked out, so that offsets hold. */
  readonly claims: string;
  /** "Not for X", "For X, see Y" and the like. */
  readonly refusals: string;
}

/** Far beyond any host's limit; the rest of a runaway text is not read. */
export const MAX_TEXT_LENGTH = 10_000;

const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

const SENTENCE_END = anyOf(
  'g',
  /(?<!\b(?:e\.g|i\.e|vs))[.!?]["'”)]?(?=\s+[^\sa-z]|\s*$)/,
  /。/,
  /(?<![:：,，、])\n(?=[A-Z\u4e00-\u9fff])/,
);

/** Starts a refusal. */
const REFUSAL = anyOf(
  'i',
  /(?<!\b(?:they|users?|i|we|that|who|which) )\b(?:do not|don['’]t|never|(?:should|must) not(?: be)?) (?:used?|trigger|invoke|activate|apply|load|call)/,
  /\bnot (?:(?:intended|meant|suitable|suited|designed|used|to be used) )?for\b/,
  /(?<=^\s?|[;(—–] ?|\b(?:it|this skill|but) )(?:does not|doesn['’]t|cannot|not when|not to|skip (?:for|when|if|this)|avoid (?:for|when|using)|exclude[sd]\b)/,
  /\b(?:except (?:for|when)|out of scope(?=:)|when not to use|anti-triggers?|route elsewhere)\b/,
  /(?<=[,—] )not (?!just|only)(?=[^,"']{1,80}$)/,
  /不适用|不用于|不负责|不要(?:用于|使用|触发)|请勿|勿用|不应(?:使用|触发|用于)/,
  /(?<=^\s?|[，,；;（(] ?|但|技能|skill ?)(?:不适合|不处理|不包括|不包含|不涉及|不支持|不触发|不做)/,
);

/** A pre-filter for `REFUSAL`, at a tenth of its cost. */
const MAY_REFUSE = /not|n['’]t|never|skip|avoid|exc[le]|scope|anti-|elsewhere|[不勿]/i;

/** The same for redirections. */
const MAY_REDIRECT = /(?:use|see|prefer|route to|defer to)\s(?!this\b|it\b|when\b)|[用走交见]/i;

/** Sends the whole clause to another skill. */
const REDIRECTION = anyOf(
  'i',
  /^\s?for .{1,200}?\b(?<!that |who |which |to )(?:see|use|prefer) (?!this\b|it\b|when\b|cases?\b)/,
  /\b(?:use|see|prefer) (?!this\b|it\b|when\b)(?:\S+ ){1,4}instead\b(?! of)/,
  /\b(?:use|see|prefer|route to|defer to) (?:the )?[`[/]{0,2}[a-z\d]+(?:[-_][a-z\d]+)+[`\]]{0,2}(?: for\b| skill\b|[.)]|$)/,
  /(?:改用|请用|请使用|应使用|走|转交|交给|参见) ?`?[a-z\d]+[-_][a-z\d]/,
);

/** Ends a refusal in the middle of a sentence. */
const RESUMPTION =
  /[;,] (?:but |only )?use (?:it |this skill )?(?:only )?(?:when|for)\b|\btriggers?:|(?<!不)适用于|触发(?:词|信号)/i;

export function clausesOf(description: string): Clauses {
  const text = description.slice(0, MAX_TEXT_LENGTH).replace(/[^\S\n ]/g, ' ');
  if (!MAY_REFUSE.test(text) && !MAY_REDIRECT.test(text)) return { claims: text, refusals: '' };
  let claims = '';
  const refusals: string[] = [];
  for (const sentence of sentencesOf(text)) {
    const { start, end } = refusedIn(sentence) ?? { start: 0, end: 0 };
    claims += sentence.slice(0, start) + ' '.repeat(end - start) + sentence.slice(end);
    if (end > start) refusals.push(sentence.slice(start, end));
  }
  return { claims, refusals: refusals.join('\n') };
}

/** Joined, they are the text again. */
export function sentencesOf(text: string): string[] {
  const ends = [...text.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length);
  return [...ends, text.length].map((end, position) => text.slice(ends[position - 1] ?? 0, end));
}

function refusedIn(written: string): Span | undefined {
  const sentence = written.replaceAll('\n', ' ');
  const refusal = MAY_REFUSE.test(sentence) ? REFUSAL.exec(sentence) : null;
  const marker = refusal ?? (MAY_REDIRECT.test(sentence) ? REDIRECTION.exec(sentence) : null);
  if (!marker) return undefined;
  const before = sentence.slice(0, marker.index);
  const bracket = lastOf(before, '(（');
  const isAside = bracket > lastOf(before, ')）');
  const after = marker.index + marker[0].length - 1;
  const length = sentence.slice(after).search(isAside ? /[)）]/ : RESUMPTION);
  return {
    start: refusal ? marker.index : isAside ? bracket : lastOf(before, ';；—') + 1,
    end: length < 0 ? sentence.length : after + length,
  };
}

function lastOf(text: string, characters: string): number {
  return Math.max(...[...characters].map((character) => text.lastIndexOf(character)));
}
