import type { Json } from '../../formats/node';
import type { HostId } from '../ids';

export type ValueType = 'text' | 'boolean' | 'number' | 'list' | 'map';

/** One key of a YAML or JSON file. Its texts are functions, so that they are translated when shown. */
export interface Key {
  readonly name: string;
  readonly meaning: () => string;
  /** Every type that is accepted, the usual one first. */
  readonly types: readonly ValueType[];
  /** No other value is allowed. */
  readonly values?: readonly string[];
  /** Common values; others are allowed too. */
  readonly suggestions?: readonly string[];
  readonly default?: Json;
  readonly limits?: () => string;
  readonly isRequired?: boolean;
  readonly example?: Json;
  /** The known keys of its map, or of each map in its list. */
  readonly keys?: readonly Key[];
}

/** A top-level key of a skill's frontmatter or manifest. */
export interface SkillKey extends Key {
  /** Empty for a key of an agent that has no profile here. */
  readonly hosts: readonly HostId[];
  readonly example: Json;
  /** The standard's limit, in characters. */
  readonly maxLength?: number;
}
