import { nearestPairs, reviewPairs, type ReviewedPair } from '../api/overlaps';
import { UserError } from '../base/faults';
import { enginesFrom, type ModelOptions } from './model-options';
import { displayPath, select } from './selection';
import { EXIT, paint, print, printable } from './terminal';

export interface OverlapsFlags extends ModelOptions {
  readonly limit: number;
  readonly format: 'text' | 'json';
}

/** Gives the exit code. */
export async function runOverlaps(paths: readonly string[], flags: OverlapsFlags): Promise<number> {
  const engines = await enginesFrom(flags);
  const project = select(paths);
  if (project.skills.length === 0)
    throw new UserError('There are no skills to review. Name a folder that has some.');
  const near = nearestPairs(project);
  const reviewed: ReviewedPair[] = [];
  for await (const pair of reviewPairs(near.slice(0, flags.limit), engines)) {
    reviewed.push(pair);
    if (flags.format === 'text') print(asText(pair));
  }
  const errored = reviewed.filter((pair) => 'error' in pair).length;
  const cleared = reviewed.filter((pair) => 'request' in pair && pair.request === null).length;
  const overlapping = reviewed.length - errored - cleared;
  const notReviewed = near.length - reviewed.length;
  const summary = { overlapping, cleared, errored, notReviewed };
  print(
    flags.format === 'json'
      ? JSON.stringify({ model: engines.chat?.name, pairs: reviewed.map(asJson), summary }, null, 2)
      : `Pairs: ${overlapping} overlapping, ${cleared} cleared, ${errored} errored, ${notReviewed} not reviewed.`,
  );
  return errored > 0 ? EXIT.errored : overlapping > 0 ? EXIT.failed : EXIT.passed;
}

function asJson({ skills, similarity, ...review }: ReviewedPair): object {
  const named = skills.map(({ name, file }) => ({ name, file: displayPath(file) }));
  return { skills: named, similarity: Number(similarity.toFixed(2)), ...review };
}

function asText(pair: ReviewedPair): string {
  const names = printable(pair.skills.map(({ name }) => name).join(' and '));
  if ('error' in pair) return `${paint('red', 'error')}    ${names}\n  ${printable(pair.error.message)}`;
  const reason = `  ${paint('dim', printable(pair.reason))}`;
  if (pair.request === null) return `${paint('green', 'cleared')}  ${names}\n${reason}`;
  return `${paint('yellow', 'overlap')}  ${names}\n  Fits both: "${printable(pair.request)}"\n${reason}`;
}
