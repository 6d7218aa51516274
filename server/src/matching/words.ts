import { stemmer } from 'stemmer';
import type { Span } from '../base/source';
import { hashOf } from './hash';
import {
  STOP_CHARACTERS,
  CHINESE_STOP_WORDS,
  COMPOUND_PARTS,
  DISTINCT_STEMS,
  GENERAL_ACTIONS,
  STOP_WORDS,
  SAME_WORDS,
  WEAK_CHINESE_WORDS,
  WEAK_WORDS,
} from './vocabulary';

export interface Term {
  /** What is compared: the hash of `stem`. */
  readonly key: number;
  /** A word's stem, in lower case and without accents; or one or two Chinese characters. */
  readonly stem: string;
  /** Chinese has no spaces, so every `character` and every `pair` of neighbours counts. */
  readonly kind: 'word' | 'character' | 'pair';
  readonly isWeak: boolean;
}

export interface Word extends Span {
  readonly term: Term;
}

/** Kana and Chinese characters. */
const UNSPACED = String.raw`\u3041-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff`;
const RUNS = new RegExp(
  String.raw`[${UNSPACED}]+|\.(?:net|NET|Net)\b|\b[CcFf](?:#|\+\+)|[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]+`,
  'gv',
);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const HUMPS = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-zA-Z]{3})(?=\d)/;
const CHINESE_STOPS = new RegExp(`${CHINESE_STOP_WORDS.join('|')}|[${STOP_CHARACTERS}]`, 'g');
/** Longer runs are hashes and the like. */
const MAX_WORD_LENGTH = 60;
const MAX_CACHED_RUNS = 50_000;

const DISTINCT = new RegExp(`^(?:${DISTINCT_STEMS.join('|')})`);
const STOPS = new Set(STOP_WORDS);
const WEAK = new Set([...WEAK_WORDS.map(stemOfWord), ...WEAK_CHINESE_WORDS]);
const PARTS = new Set(COMPOUND_PARTS.map(stemOfWord));
const ACTIONS = new Set(GENERAL_ACTIONS.map(stemOfWord));
const SAME = byFirstOfLine(SAME_WORDS);

/** The words in order, without stop words. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let offset = 0;
  for (const run of text.match(RUNS) ?? []) {
    offset = text.indexOf(run, offset);
    for (const { term, start, end } of wordsOfRun(run))
      words.push({ term, start: offset + start, end: offset + end });
    offset += run.length;
  }
  return words;
}

/** The same without offsets. Plain loops, as this runs on every description before V8 has optimised it. */
export function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  const runs = text.match(RUNS) ?? [];
  for (let at = 0; at < runs.length; at++) {
    const words = wordsOfRun(runs[at] as string);
    for (let next = 0; next < words.length; next++) terms.push((words[next] as Word).term);
  }
  return terms;
}

/** Whether the term can tell one subject from another. */
export function isContentTerm({ isWeak, kind }: Term): boolean {
  return !isWeak && kind !== 'character';
}

/** False for a number, and for a piece of a compound such as the "multi" of "multi-step". */
export function canNameSubject(stem: string): boolean {
  return !/^\d+$/.test(stem) && !PARTS.has(stem);
}

export function isGeneralAction(stem: string): boolean {
  return ACTIONS.has(stem);
}

const wordsOfRun = memoized((run): Word[] => {
  if (STARTS_UNSPACED.test(run)) return readChinese(run);
  if (run.length > MAX_WORD_LENGTH) return [];
  const words = wordAt(0, run);
  if (!HUMPS.test(run)) return words;
  let start = 0;
  for (const part of run.split(HUMPS)) {
    words.push(...wordAt(start, part));
    start += part.length;
  }
  return words;
});

function wordAt(start: number, written: string): Word[] {
  const plain = /\W/.test(written) ? written.normalize('NFKD').replace(/[\u0300-\u036f]/g, '') : written;
  const term = spelledTerm(plain.toLowerCase());
  return term ? [{ term, start, end: start + written.length }] : [];
}

const spelledTerm = memoized((spelling) => {
  // C and R are languages; other lone letters are initials, or what an apostrophe left.
  if (STOPS.has(spelling) || (spelling.length < 2 && !/[\dcr]/.test(spelling))) return null;
  const stem = stemOfWord(spelling);
  return termOf(SAME.get(stem) ?? stem, 'word');
});

function stemOfWord(spelling: string): string {
  const stem = stemmer(spelling);
  const [distinct = ''] = DISTINCT.exec(spelling) ?? [];
  return distinct.length > stem.length ? distinct : stem;
}

function readChinese(run: string): Word[] {
  const kept = run.replace(CHINESE_STOPS, (empty) => ' '.repeat(empty.length));
  const words: Word[] = [];
  for (let start = 0; start < kept.length; start++) {
    if (kept[start] === ' ') continue;
    words.push({ term: chineseTerm(kept.charAt(start)), start, end: start + 1 });
    if ((kept[start + 1] ?? ' ') !== ' ')
      words.push({ term: chineseTerm(kept.slice(start, start + 2)), start, end: start + 2 });
  }
  return words;
}

const chineseTerm = memoized((text) => termOf(text, text.length === 1 ? 'character' : 'pair'));

function termOf(stem: string, kind: Term['kind']): Term {
  return { key: hashOf(stem), stem, kind, isWeak: WEAK.has(stem) };
}

function byFirstOfLine(lines: readonly (readonly string[])[]): Map<string, string> {
  const firsts = new Map<string, string>();
  for (const line of lines) {
    const stems = line.map(stemOfWord);
    stems.forEach((stem) => firsts.set(stem, stems[0] ?? stem));
  }
  return firsts;
}

/** Stemming is the costly step, and a registry repeats the same few thousand words. */
function memoized<Value>(read: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= MAX_CACHED_RUNS) known.clear();
      known.set(text, (value = read(text)));
    }
    return value;
  };
}
