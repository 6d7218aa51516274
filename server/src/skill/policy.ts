import * as l10n from '@vscode/l10n';
import { derived } from '../base/derived';
import type { Key } from '../formats/keys';
import { asList, isNull, stringOf, type DataNode, type Json } from '../formats/node';
import { object, refine, text, type Reader, type ValueOf } from '../formats/readers';
import { mentionOf } from './mention';
import type { Mention, Skill } from './skill';

const MAX_RETRIES = 10;
const RATE = /^([1-9]\d*) ?\/ ?(second|minute|hour|day|s|min|h|d)$/;
const PERIOD_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export interface Rate {
  readonly calls: number;
  readonly periodMs: number;
}

const RATE_READER: Reader<Rate | undefined> = {
  types: ['text'],
  suggestions: ['1/second', '60/minute', '1000/hour'],
  read(node) {
    const [, calls, unit = ''] = RATE.exec(stringOf(node) ?? '') ?? [];
    const periodMs = PERIOD_MS[unit.charAt(0)];
    return periodMs ? { calls: Number(calls), periodMs } : undefined;
  },
};

const LIMIT = object({
  concurrency: {
    ...wholeNumber(1, Infinity, () =>
      l10n.t('This must be a whole number of at least 1, so it is ignored. Write it in digits alone.'),
    ),
    meaning: () => l10n.t('How many calls may run at once. Others wait for their turn.'),
    example: 1,
  },
  rate: {
    ...refine(
      RATE_READER,
      (node) => RATE.test(stringOf(node) ?? ''),
      () =>
        l10n.t(
          'This is not a rate, so it is ignored. Write calls per second, minute, hour or day, as in 60/minute.',
        ),
    ),
    meaning: () => l10n.t('How many calls may start in a second, minute, hour or day.'),
    example: '60/minute',
  },
  per: {
    ...text('parameter'),
    meaning: () => l10n.t('A parameter. The limit applies to each of its values separately.'),
    example: 'order_id',
  },
});

export type Limit = ValueOf<typeof LIMIT>;

/** The keys that say how a skill is called. Reading, checking, hover and completion all follow from them. */
export const POLICY_KEYS = {
  retries: {
    ...wholeNumber(0, MAX_RETRIES, () =>
      l10n.t('This must be a whole number from 0 to {0}, so it is ignored. Correct it.', MAX_RETRIES),
    ),
    default: 0,
    meaning: () => l10n.t('How often a call is repeated after a timeout or another retryable failure.'),
    example: 2,
  },
  fallback: {
    types: ['text'],
    refersTo: 'skill',
    read(node, { source, report }): Mention | undefined {
      const mention = mentionOf(source, node);
      if (mention && !/\s/.test(mention.text)) return mention;
      if (node && !isNull(node))
        report?.({
          span: node.span,
          message: l10n.t('This is not the name of a skill, so it is ignored. Name one skill.'),
        });
      return undefined;
    },
    meaning: () => l10n.t('The skill that gets the same arguments when this one fails.'),
    example: 'get-saved-forecast',
  },
  cache: {
    types: ['boolean', 'number'],
    default: false,
    /** In seconds. */
    read(node, { report }): number {
      const value = scalarOf(node);
      if (typeof value === 'boolean') return value ? Infinity : 0;
      if (typeof value === 'number' && value >= 0) return value;
      if (node && !isNull(node))
        report?.({
          span: node.span,
          message: l10n.t(
            'This must be true, false or a number of seconds, so nothing is cached. Correct it.',
          ),
        });
      return 0;
    },
    meaning: () =>
      l10n.t('Whether a session reuses a successful result for the same arguments, or for how many seconds.'),
    example: true,
  },
  limits: {
    types: ['map', 'list'],
    keys: LIMIT.keys,
    read: (node, context): Limit[] => asList(node).map((one) => LIMIT.read(one, context)),
    meaning: () => l10n.t('Limits on how many calls run at once, and how often. They hold for each process.'),
    example: { concurrency: 1, per: 'order_id' },
  },
} satisfies Record<string, Reader<unknown> & Omit<Key, 'name'> & { example: Json }>;

export type Policy = { readonly [Name in keyof typeof POLICY_KEYS]: ValueOf<(typeof POLICY_KEYS)[Name]> };

export const policyOf = derived(({ fields, source }: Skill): Policy => {
  const values = Object.entries(POLICY_KEYS).map(([name, reader]) => {
    const field = fields.get(name);
    return [name, reader.read(field?.value, { source: field?.source ?? source })];
  });
  return Object.fromEntries(values) as Policy;
});

/** Where the skill names others: those that it needs, and its fallback. */
export function calleesOf(skill: Skill): readonly Mention[] {
  const fallback = skill.fields.has('fallback') && policyOf(skill).fallback;
  return fallback ? [...skill.needs, fallback] : skill.needs;
}

function wholeNumber(min: number, max: number, message: () => string): Reader<number | undefined> {
  const numberIn = (node: DataNode | undefined): number | undefined => {
    const value = scalarOf(node);
    return typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max
      ? value
      : undefined;
  };
  return refine(
    { types: ['number'], read: numberIn },
    (node) => isNull(node) || numberIn(node) !== undefined,
    message,
  );
}

function scalarOf(node: DataNode | undefined): Json | undefined {
  return node?.kind === 'scalar' ? node.value : undefined;
}
