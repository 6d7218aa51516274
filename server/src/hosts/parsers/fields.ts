import { isJsonObject } from '../../skill/data/node';
import type { Dropped } from '../loading';

/** Frontmatter as one host's parser returns it. */
export interface Parsed {
  readonly status: 'parsed';
  readonly fields: Readonly<Record<string, unknown>>;
}

export type Parsing = Parsed | Dropped;

export function parsed(value: unknown): Parsed {
  return { status: 'parsed', fields: isJsonObject(value) ? value : {} };
}
