import * as l10n from '@vscode/l10n';
import type { Key, ValueSpec } from '../../formats/keys';
import type { DataDocument, DataNode } from '../../formats/node';
import type { TestFileBuilder } from './file';

/** A JSON or YAML format of test files. To add one, write its file and list it in `FORMATS` in read.ts. */
export interface TestFormat {
  /** File names that mark this format even when the file cannot be read. */
  readonly names: RegExp;
  /** How to recognise it under any name. Without this, the name alone decides. */
  readonly content?: {
    /** Every file of the format holds one of these, so that files with none need not be parsed. */
    readonly words: readonly string[];
    readonly fits: (root: DataNode | undefined) => boolean;
    /** Text that marks the format in a file that does not parse. */
    readonly signature: RegExp;
    /** What a file looks like, for a message. */
    readonly outline: string;
  };
  /** People write it with keys of their own, so a file is also read by what its keys mean. */
  readonly isOftenVaried?: boolean;
  /** Its keys, for hover and completion. */
  readonly spec: ValueSpec;
  readonly read: (file: TestFileBuilder, document: DataDocument) => void;
}

// Keys that several formats have, under different names.

export function queryKey(name: string): Key {
  return {
    name,
    meaning: () => l10n.t('A request, as a user would type it.'),
    types: ['text'],
    isRequired: true,
    example: 'Will it rain in Oslo?',
  };
}

export function subjectKey(name: string): Key {
  return {
    name,
    meaning: () => l10n.t('The skill that this file tests.'),
    types: ['text'],
    refersTo: 'own-name',
    example: 'get-forecast',
  };
}
