import type { Key } from '../../formats/keys';
import type { Json } from '../../formats/node';
import type { HostId } from '../ids';

/** A top-level key of a skill's frontmatter or manifest. */
export interface SkillKey extends Key {
  /** Empty for a key of an agent that has no profile here. */
  readonly hosts: readonly HostId[];
  readonly example: Json;
  /** The standard's limit, in characters. */
  readonly maxLength?: number;
}
