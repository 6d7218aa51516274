import type { Key } from '../../formats/keys';
import type { Json } from '../../formats/node';

/** A top-level key of a skill's frontmatter or manifest. */
export interface KeyDefinition extends Key {
  readonly example: Json;
  /** The standard's limit, in characters. */
  readonly maxLength?: number;
}
