import { groupBy } from '../../base/group-by';
import type { TestCase } from '../../skill/tests/case';
import { digestOf } from './digest';

/** What ties a result to its case while the file around it is edited. */
export interface CaseIdentity {
  /** Shared by the cases of one kind and name in one file. */
  readonly name: string;
  /** Tells those apart, by what they ask and expect. */
  readonly content: string;
  readonly hasNamesakes: boolean;
}

/** A case's `id` is not stable: it numbers cases of one name by position, so deleting one gives its id to the next. */
export function identify(cases: readonly TestCase[]): Map<TestCase, CaseIdentity> {
  const identities = new Map<TestCase, CaseIdentity>();
  for (const [name, namesakes] of groupBy(cases, nameOf)) {
    for (const [content, copies] of groupBy(namesakes, contentOf)) {
      copies.forEach((testCase, position) =>
        identities.set(testCase, {
          name,
          // Identical cases differ only by position, which is stable only while none is added or removed.
          content: copies.length > 1 ? `${content}.${position + 1}of${copies.length}` : content,
          hasNamesakes: namesakes.length > 1,
        }),
      );
    }
  }
  return identities;
}

/** Unique in a workspace. It survives edits to the case itself, unless another case has its name. */
export function keyOf({ name, content, hasNamesakes }: CaseIdentity): string {
  return hasNamesakes ? `${name}~${content}` : name;
}

function nameOf({ skillFile, file, kind, name }: TestCase): string {
  return `${skillFile}#${file}#${kind}:${name}`;
}

/** A digest of what the case asks and expects, wherever it is written. */
export function contentOf(testCase: TestCase): string {
  return digestOf({ ...testCase, id: '', line: 0, file: '', skillFile: '' });
}
