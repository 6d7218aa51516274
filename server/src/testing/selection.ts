import { earlierCopiesOf } from '../project/mirrors';
import type { Registry } from '../project/registry';
import { casesOf, testFilesOf } from '../project/tests/find';
import type { Skill } from '../skill/skill';
import type { TestCase } from '../skill/tests/case';
import type { TestFile } from '../skill/tests/file';
import { contentOf } from './latest/identity';

export interface CaseFilter {
  readonly skills?: readonly string[];
  readonly kinds?: readonly string[];
  readonly text?: string;
}

export interface Shard {
  /** Counts from 1. */
  readonly index: number;
  readonly count: number;
}

/** A broken file or case stays, as it may be the very one that was asked for. */
export function filterCases(
  cases: readonly TestCase[],
  { skills, kinds, text = '' }: CaseFilter,
): TestCase[] {
  const holdsText = (testCase: TestCase): boolean =>
    [testCase.name, 'query' in testCase ? testCase.query : 'prompt' in testCase ? testCase.prompt : ''].some(
      (written) => written.toLowerCase().includes(text.toLowerCase()),
    );
  return cases
    .filter(({ skill }) => skills?.includes(skill) ?? true)
    .filter(
      (testCase) =>
        testCase.kind === 'broken' || ((kinds?.includes(testCase.kind) ?? true) && holdsText(testCase)),
    );
}

/** Assigns cases round-robin. A file of unit tests runs as a whole, so it stays together. */
export function shardCases(cases: readonly TestCase[], { index, count }: Shard): TestCase[] {
  const unitOf = (testCase: TestCase): string | TestCase =>
    testCase.kind === 'unit' ? testCase.file : testCase;
  const assigned = new Set(
    [...new Set(cases.map(unitOf))].filter((_, position) => position % count === index - 1),
  );
  return cases.filter((testCase) => assigned.has(unitOf(testCase)));
}

/** A skill's test files, without the routing cases and evals that its original, if among `chosen`, has too. Its scripts are its own. */
export function distinctTestFilesOf(
  registry: Registry,
  skill: Skill,
  chosen: readonly Skill[],
): readonly TestFile[] {
  const files = testFilesOf(registry, skill);
  const copies = earlierCopiesOf(registry, skill).filter((copy) => chosen.includes(copy));
  if (copies.length === 0) return files;
  const listed = new Set(
    copies
      .flatMap((copy) => casesOf(registry, copy))
      .filter(({ kind }) => kind === 'routing' || kind === 'eval')
      .map(contentOf),
  );
  return files.map((file) => ({ ...file, cases: file.cases.filter((each) => !listed.has(contentOf(each))) }));
}
