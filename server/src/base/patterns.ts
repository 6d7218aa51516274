import ignore, { type Ignore } from 'ignore';
import { derived } from './derived';

export type Matcher = Ignore;

/** For patterns in the syntax of `.gitignore`, in which case matters. */
export function matcherOf(patterns: string | readonly string[]): Matcher {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

/** For patterns in `skilldesk.yaml`, where people also anchor one with `./`. */
export const configuredMatcherOf = derived((patterns: readonly string[]) =>
  matcherOf(patterns.map((pattern) => pattern.replace(/^\.\//, '/'))),
);
