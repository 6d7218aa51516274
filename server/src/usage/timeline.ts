import { groupBy } from '../base/group-by';
import type { Use } from './history';

export const DAY_MS = 86_400_000;
const STEPS = 30;

/** Uses in 30 equal steps of whole UTC days. The last step ends with today. */
export interface Timeline {
  /** A date. */
  readonly start: string;
  readonly stepDays: number;
  /** Those with a use whose time is known. */
  readonly skills: readonly { readonly name: string; readonly uses: readonly number[] }[];
}

export function timelineOf(uses: readonly Use[], now: Date): Timeline {
  const dayOf = (time: string | Date): number => Math.floor(new Date(time).getTime() / DAY_MS);
  const today = dayOf(now);
  // Another machine's clock may be ahead.
  const dated = uses.flatMap(({ name, time }) =>
    time ? [{ name, age: Math.max(0, today - dayOf(time)) }] : [],
  );
  const stepDays = Math.ceil(dated.reduce((days, { age }) => Math.max(days, age + 1), 1) / STEPS);
  return {
    start: new Date((today + 1 - STEPS * stepDays) * DAY_MS).toISOString().slice(0, 10),
    stepDays,
    skills: [...groupBy(dated, ({ name }) => name)].map(([name, own]) => {
      const steps = groupBy(own, ({ age }) => STEPS - 1 - Math.floor(age / stepDays));
      return { name, uses: Array.from({ length: STEPS }, (_, step) => steps.get(step)?.length ?? 0) };
    }),
  };
}
