import { stemmer } from 'stemmer';

export interface Word {
  /** What is compared: a stem, or a pair of Chinese characters. */
  readonly term: string;
  readonly text: string;
}

const STOP = new Set(
  'a an and are as at be by can do for from how i in is it me my of on or that the this to use user want what when with you'.split(
    ' ',
  ),
);

export function wordsOf(text: string): Word[] {
  return [...text.matchAll(/\p{sc=Han}+|[\p{sc=Latin}\p{N}]+/gu)].flatMap(([run]) => {
    if (!/\p{sc=Han}/u.test(run))
      return STOP.has(run.toLowerCase()) ? [] : [{ term: stemmer(run), text: run }];
    const pairs = Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2));
    return pairs.map((pair) => ({ term: pair, text: pair }));
  });
}
