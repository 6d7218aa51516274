import * as l10n from '@vscode/l10n';
import type { DataNode, Json } from './node';

export type ValueType = 'text' | 'boolean' | 'number' | 'list' | 'map';

/** Something in the project that a value names. editing/shapes/described.ts has the completions for each. */
export type ReferenceKind =
  | 'skill'
  | 'own-name'
  | 'expected-skill'
  | 'folder'
  | 'file'
  | 'plugin-path'
  | 'parameter'
  | 'arguments'
  | 'output'
  | 'map-by-skill'
  | 'map-by-rule';

/** What may be written at one place of a YAML or JSON file. Hover and completion follow from it. */
export interface ValueSpec {
  /** Every type that is accepted, the usual one first. */
  readonly types: readonly ValueType[];
  /** No other value is allowed. */
  readonly values?: readonly string[];
  /** Common values; others are allowed too. */
  readonly suggestions?: readonly string[];
  readonly default?: Json;
  /** The known keys of its map, or of each map in its list. */
  readonly keys?: readonly Key[];
  /** Each item of its list, or each value of a map whose keys the author chooses. */
  readonly item?: ValueSpec;
  readonly refersTo?: ReferenceKind;
}

/** One key of a YAML or JSON file. Its texts are functions, so that they are translated when shown. */
export interface Key extends ValueSpec {
  readonly name: string;
  readonly meaning: () => string;
  readonly limits?: () => string;
  readonly isRequired?: boolean;
  readonly example?: Json;
}

export function namesOf(keys: readonly Key[]): string[] {
  return keys.map(({ name }) => name);
}

/** Undefined for a key that has no value. */
export function typeOf(node: DataNode): ValueType | undefined {
  if (node.kind !== 'scalar') return node.kind;
  if (node.value === null) return undefined;
  return typeof node.value === 'string' ? 'text' : typeof node.value === 'number' ? 'number' : 'boolean';
}

export function nameOfType(type: ValueType = 'text'): string {
  return {
    text: l10n.t('text'),
    boolean: l10n.t('true or false'),
    number: l10n.t('a number'),
    list: l10n.t('a list'),
    map: l10n.t('a map of keys and values'),
  }[type];
}
