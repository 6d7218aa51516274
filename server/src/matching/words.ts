import { stemmer } from 'stemmer';
import type { Span } from '../workspace/source';
import { KINDRED_WORDS } from './kindred';
import {
  EMPTY_CHARACTERS,
  EMPTY_CHINESE_WORDS,
  EMPTY_WORDS,
  SAME_WORDS,
  WEAK_CHINESE_WORDS,
  WEAK_WORDS,
} from './vocabulary';

export interface Term {
  /** What is compared: a stem, or one or two Chinese characters. */
  readonly key: string;
  /** In lower case, without accents. */
  readonly spelling: string;
  /** Chinese has no spaces, so every `character` and every `pair` of neighbours counts. */
  readonly kind: 'word' | 'character' | 'pair';
  readonly isWeak: boolean;
  /** A second key, which its near synonyms and translations share. It starts with `~`. */
  readonly notion: string | undefined;
}

export interface Word extends Span {
  readonly term: Term;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const RUNS = new RegExp(
  String.raw`[${UNSPACED}]+|\.(?:net|NET|Net)\b|\b[CcFf](?:#|\+\+)|[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]+`,
  'gv',
);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const HUMPS = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-zA-Z]{3})(?=\d)/;
const EMPTY_CHINESE = new RegExp(`${EMPTY_CHINESE_WORDS.join('|')}|[${EMPTY_CHARACTERS}]`, 'g');
/** Longer runs are hashes and the like. */
const MAX_WORD_LENGTH = 60;
const MAX_REMEMBERED_RUNS = 50_000;

const EMPTY = new Set(EMPTY_WORDS);
const WEAK = new Set([...WEAK_WORDS.map((word) => stemmer(word)), ...WEAK_CHINESE_WORDS]);
const SAME = byFirstOfLine(SAME_WORDS);
const NOTIONS = byFirstOfLine(KINDRED_WORDS);

/** The words that say something, in order. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let offset = 0;
  for (const run of text.match(RUNS) ?? []) {
    offset = text.indexOf(run, offset);
    for (const { term, start, end } of readRun(run))
      words.push({ term, start: offset + start, end: offset + end });
    offset += run.length;
  }
  return words;
}

/** The same without their places, which is much quicker. */
export function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  text.match(RUNS)?.forEach((run) => readRun(run).forEach(({ term }) => terms.push(term)));
  return terms;
}

const readRun = remembering((run): Word[] => {
  if (STARTS_UNSPACED.test(run)) return readChinese(run);
  if (run.length > MAX_WORD_LENGTH) return [];
  const parts = /.[A-Z\d]/.test(run) ? run.split(HUMPS) : [run];
  const words = parts.length > 1 ? wordAt(0, run) : [];
  let start = 0;
  for (const part of parts) {
    words.push(...wordAt(start, part));
    start += part.length;
  }
  return words;
});

function wordAt(start: number, written: string): Word[] {
  const spelling = written
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
  // C and R are languages; other lone letters are initials, or what an apostrophe left.
  if (EMPTY.has(spelling) || /^[^\dcr]?$/.test(spelling)) return [];
  const stem = stemmer(spelling);
  return [{ term: termOf(SAME.get(stem) ?? stem, spelling, 'word'), start, end: start + written.length }];
}

function readChinese(run: string): Word[] {
  const kept = run.replace(EMPTY_CHINESE, (empty) => ' '.repeat(empty.length));
  const words: Word[] = [];
  for (let start = 0; start < kept.length; start++) {
    if (kept[start] === ' ') continue;
    words.push({ term: chineseTerm(kept.charAt(start)), start, end: start + 1 });
    if ((kept[start + 1] ?? ' ') !== ' ')
      words.push({ term: chineseTerm(kept.slice(start, start + 2)), start, end: start + 2 });
  }
  return words;
}

const chineseTerm = remembering((text) => termOf(text, text, text.length === 1 ? 'character' : 'pair'));

function termOf(key: string, spelling: string, kind: Term['kind']): Term {
  const notion = NOTIONS.get(key);
  return { key, spelling, kind, isWeak: WEAK.has(key), notion: notion && `~${notion}` };
}

function byFirstOfLine(lines: readonly (readonly string[])[]): Map<string, string> {
  return new Map(lines.flatMap((line) => line.map((word) => [stemmer(word), stemmer(line[0] ?? word)])));
}

/** Stemming is the costly step, and a registry repeats the same few thousand words. */
function remembering<Value>(read: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= MAX_REMEMBERED_RUNS) known.clear();
      known.set(text, (value = read(text)));
    }
    return value;
  };
}
