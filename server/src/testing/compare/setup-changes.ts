import * as l10n from '@vscode/l10n';
import type { TestCase } from '../../skill/tests/case';
import type { RunSetup } from '../result';
import { gaveScriptSameInput, type ResultPair } from './pairs';

/** The kinds of case whose verdict each setting can change. The noise test allows for the number of runs. */
const KINDS_BY_SETTING = {
  engine: ['routing', 'e2e', 'eval'],
  model: ['routing', 'e2e', 'eval'],
  host: ['routing', 'e2e'],
  strategy: ['routing', 'e2e'],
  threshold: ['routing'],
} satisfies Partial<Record<keyof RunSetup, TestCase['kind'][]>>;

type Setting = keyof typeof KINDS_BY_SETTING;

export interface SetupChange {
  readonly kinds: readonly TestCase['kind'][];
  /** Such as "model a → b". */
  readonly text: string;
}

export function setupChangesBetween(earlier: RunSetup, later: RunSetup): SetupChange[] {
  const labels = {
    engine: l10n.t('engine'),
    model: l10n.t('model'),
    host: l10n.t('host'),
    strategy: l10n.t('strategy'),
    threshold: l10n.t('threshold'),
  };
  return (Object.keys(KINDS_BY_SETTING) as Setting[]).flatMap((setting) => {
    const [before, after] = [earlier[setting], later[setting]];
    // Where only one run has a model, the engine has changed.
    if (before === undefined || after === undefined || before === after) return [];
    return { kinds: KINDS_BY_SETTING[setting], text: `${labels[setting]} ${before} → ${after}` };
  });
}

/** An estimate also rests on the case's intent, which a saved run may have had from another file or cache. */
export function intentChangeIn({ before, after }: ResultPair): SetupChange[] {
  const isSame = before.trace.intent?.text === after.trace.intent?.text;
  return isSame || before.tally || after.tally
    ? []
    : [{ kinds: ['routing'], text: l10n.t('another intent') }];
}

export function canAffect({ kinds }: SetupChange, { before, after }: ResultPair): boolean {
  return kinds.includes(after.case.kind) && !gaveScriptSameInput(before, after);
}
