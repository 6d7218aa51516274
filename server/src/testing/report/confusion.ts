import { isExpected } from '../../skill/tests/case';
import { isRouted, type RoutedResult } from '../metrics';
import type { CaseResult } from '../result';

/** A skill's name; null for no skill; undefined for "any other" in a row and "the rest" in a column. */
export type Axis = string | null | undefined;

/** The cases that expected one thing and got one thing. */
export interface ConfusionPair {
  readonly expected: Axis;
  readonly chosen: string | null;
  readonly isRight: boolean;
  readonly results: readonly RoutedResult[];
}

export interface Confusion {
  readonly rows: readonly { readonly expected: Axis; readonly cells: readonly ConfusionPair[][] }[];
  readonly columns: readonly Axis[];
  /** Every wrong pair, the commonest first, also those that the grid has no room for. */
  readonly mistakes: readonly ConfusionPair[];
  readonly hiddenSkills: number;
}

const MAX_GRID_SKILLS = 20;

/** A grid of all skills is mostly empty and too wide to read, so it keeps those of the commonest mistakes. */
export function confusionOf(results: readonly CaseResult[]): Confusion {
  const pairs = pairsOf(results);
  const mistakes = pairs
    .filter(({ isRight }) => !isRight)
    .sort((a, b) => b.results.length - a.results.length);
  const all = namesIn([...mistakes, ...pairs]);
  const shown = all.length <= MAX_GRID_SKILLS ? all.toSorted() : namesIn(mistakes).slice(0, MAX_GRID_SKILLS);
  const columnOf = ({ chosen }: ConfusionPair): Axis =>
    chosen === null || shown.includes(chosen) ? chosen : undefined;
  const axes = [...shown, null, undefined];
  const rows = axes
    .map((expected) => ({ expected, own: pairs.filter((pair) => pair.expected === expected) }))
    .filter(({ expected, own }) => typeof expected === 'string' || own.length > 0);
  const columns = axes.filter(
    (axis) => typeof axis === 'string' || rows.some(({ own }) => own.some((pair) => columnOf(pair) === axis)),
  );
  return {
    rows: rows.map(({ expected, own }) => ({
      expected,
      cells: columns.map((column) => own.filter((pair) => columnOf(pair) === column)),
    })),
    columns,
    mistakes,
    hiddenSkills: all.length - shown.length,
  };
}

function pairsOf(results: readonly CaseResult[]): ConfusionPair[] {
  const pairs = new Map<string, ConfusionPair & { results: RoutedResult[] }>();
  for (const result of results.filter(isRouted)) {
    const { expect, skill } = result.case;
    const { chosen } = result.routing;
    // "Not this skill" does not say which one is right, so only its failures have a cell.
    if (expect.kind === 'other' && chosen !== skill) continue;
    // Any of a case's alternatives is as right as the skill that it names first.
    const named = expect.kind === 'skill' && (isExpected(result.case, chosen) ? chosen : expect.name);
    const expected = named || (expect.kind === 'none' ? null : undefined);
    const key = JSON.stringify({ expected, chosen });
    const pair = pairs.get(key) ?? { expected, chosen, isRight: expected === chosen, results: [] };
    pair.results.push(result);
    pairs.set(key, pair);
  }
  return [...pairs.values()];
}

function namesIn(pairs: readonly ConfusionPair[]): string[] {
  return [...new Set(pairs.flatMap(({ expected, chosen }) => [expected, chosen]))].filter(
    (axis) => typeof axis === 'string',
  );
}
