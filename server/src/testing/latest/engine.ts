import type { TestCase } from '../../skill/tests/case';
import type { RunOptions } from '../options';
import type { RunSetup } from '../result';

export const ENGINES = ['none', 'offline', 'embeddings', 'script', 'model', 'agent'] as const;
/** What decides a case. `none` when the run lacks what the case needs. */
export type Engine = (typeof ENGINES)[number];

export function engineOf({ kind }: TestCase, setup: RunSetup, { engines, scripts }: RunOptions): Engine {
  switch (kind) {
    case 'routing':
      return setup.engine;
    case 'run':
    case 'unit':
      return scripts ? 'script' : 'none';
    case 'e2e':
      return engines?.chat && scripts ? 'model' : 'none';
    case 'eval':
      return scripts && engines?.evalAgents ? 'agent' : engines?.chat ? 'model' : 'none';
    case 'broken':
      return 'none';
  }
}

/** A strong engine really runs the case. A weak one estimates or skips it. */
export function isStrong(engine: Engine): boolean {
  return engine === 'script' || engine === 'model' || engine === 'agent';
}
