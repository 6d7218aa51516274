import * as l10n from '@vscode/l10n';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringifyExact } from '../formats/exact';
import type { JsonObject } from '../formats/node';
import { policyOf, type Limit, type Rate } from '../skill/policy';
import type { Skill } from '../skill/skill';
import { NotStarted } from './faults';

// Limits protect what a skill calls, so they hold for the process, and for all versions of a name together.

/** For each counter in use, how many calls run, and how to wake those that wait. */
const slots = new Map<string, { running: number; readonly waiting: Set<() => void> }>();
/** For each counter in use, when the calls of the last period started. */
const starts = new Map<string, number[]>();

interface Wait {
  readonly skill: Skill;
  readonly deadline: number;
  readonly signal: AbortSignal | undefined;
}

/** Runs `work` once the skill's limits allow it. Throws `NotStarted` if that takes longer than the timeout. */
export async function withinLimits<Result>(
  skill: Skill,
  input: JsonObject,
  { timeoutSeconds, signal }: { readonly timeoutSeconds: number; readonly signal?: AbortSignal },
  work: () => Promise<Result>,
): Promise<Result> {
  const wait = { skill, signal, deadline: performance.now() + timeoutSeconds * 1000 };
  // A queue for one value must not use up the slots that all values share.
  const counters = policyOf(skill)
    .limits.toSorted((a, b) => Number(!a.per) - Number(!b.per))
    .map((limit) => ({ ...limit, key: counterOf(skill, limit, input) }));
  const held: string[] = [];
  try {
    for (const { key, concurrency } of counters) {
      if (!concurrency || held.includes(key)) continue;
      await takeSlot(key, concurrency, wait);
      held.push(key);
    }
    const rates = counters.flatMap(({ key, rate }) =>
      rate ? [[`${key}${rate.periodMs}`, rate] as const] : [],
    );
    await countStart(new Map(rates), wait);
    return await work();
  } finally {
    held.forEach(freeSlot);
  }
}

function counterOf({ name }: Skill, { per }: Limit, input: JsonObject): string {
  const value = per && input[per];
  // 7 and "7" are the same order.
  return JSON.stringify([name, per, typeof value === 'string' ? value : stringifyExact(value)]);
}

async function takeSlot(key: string, concurrency: number, { skill, deadline, signal }: Wait): Promise<void> {
  const counter = slots.get(key) ?? { running: 0, waiting: new Set() };
  slots.set(key, counter);
  if (counter.running < concurrency) {
    counter.running++;
    return;
  }
  signal?.throwIfAborted();
  const isAdmitted = await new Promise<boolean>((resolve) => {
    const end = (hasSlot: boolean): void => {
      counter.waiting.delete(admit);
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
      resolve(hasSlot);
    };
    const admit = (): void => end(true);
    const giveUp = (): void => end(false);
    const timer = setTimeout(giveUp, Math.max(0, deadline - performance.now()));
    counter.waiting.add(admit);
    signal?.addEventListener('abort', giveUp);
  });
  if (isAdmitted) return;
  signal?.throwIfAborted();
  throw new NotStarted(
    l10n.t('"{0}" is busy with other calls, so it was not started. Try again shortly.', skill.name),
    'busy',
  );
}

/** The slot passes straight to the call that has waited longest. */
function freeSlot(key: string): void {
  const counter = slots.get(key);
  const [admit] = counter?.waiting ?? [];
  if (admit) admit();
  else if (counter && --counter.running === 0) slots.delete(key);
}

async function countStart(
  rates: ReadonlyMap<string, Rate>,
  { skill, deadline, signal }: Wait,
): Promise<void> {
  const delay = (): number =>
    Math.max(
      0,
      ...Array.from(
        rates,
        ([key, { calls, periodMs }]) =>
          (starts.get(key)?.at(-calls) ?? -Infinity) + periodMs - performance.now(),
      ),
    );
  for (let ms = delay(); ms > 0; ms = delay()) {
    if (performance.now() + ms > deadline) {
      const message = l10n.t(
        '"{0}" has reached its rate limit, so it was not started. Try again in {1} s.',
        skill.name,
        Math.ceil(ms / 1000),
      );
      throw new NotStarted(message, 'rate_limited', Math.ceil(ms));
    }
    await sleep(ms, undefined, { signal });
  }
  for (const [key, { periodMs }] of rates) {
    const times = starts.get(key) ?? [];
    starts.set(key, times);
    times.push(performance.now());
    setTimeout(() => (times.length > 1 ? times.shift() : starts.delete(key)), periodMs).unref();
  }
}
