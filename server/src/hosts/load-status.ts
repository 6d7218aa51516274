/** Why a host never opens a skill's file. */
export type NotFoundCause =
  | 'file-name'
  | 'loose-file'
  | 'no-skill-file'
  | 'linked-file'
  | 'too-deep'
  | 'too-shallow'
  | 'hidden-folder'
  | 'reserved-folder'
  | 'other-folder'
  | 'subproject';

/** Why a host opens the file but cannot use it, or cannot use its frontmatter. */
export type DropCause =
  | 'unreadable'
  | 'too-large'
  | 'not-utf8'
  | 'byte-order-mark'
  | 'no-frontmatter'
  | 'unclosed-frontmatter'
  | 'script-frontmatter'
  | 'invalid-yaml'
  | 'repeated-key'
  | 'unknown-key'
  | 'no-name'
  | 'name-not-text'
  | 'name-too-long'
  | 'name-not-allowed'
  | 'no-description'
  | 'description-not-text'
  | 'description-too-long'
  | 'description-has-tag'
  | 'metadata-not-map';

/** Why a host loads a skill but does not tell its model. */
export type HiddenCause =
  | 'model-invocation-disabled'
  | 'implicit-invocation-off'
  | 'path-scoped'
  | 'built-in-name'
  | 'disabled'
  | 'no-description';

export type Cause = NotFoundCause | DropCause | HiddenCause;

interface Reading {
  /** The name that the model calls it by. */
  readonly name: string;
  /** As the host parses it, before any cut. */
  readonly description: string;
}

export interface Loaded extends Reading {
  readonly status: 'loaded';
  /** What the model receives if the budget allows: joined, escaped and cut as the host does. */
  readonly offered: string;
  /** What the host's limit for one description cut from `offered`. */
  readonly remainder: string;
  /** A second name that the listing shows. */
  readonly alias?: string;
  /** Set when the host takes a line of the body for the description, and says why. */
  readonly fallback?: DropCause;
}

export interface Hidden extends Reading {
  readonly status: 'hidden';
  readonly cause: HiddenCause;
}

export interface Dropped {
  readonly status: 'dropped';
  readonly cause: DropCause;
  /** The frontmatter key at fault, where the cause does not name it. */
  readonly key?: string;
}

export interface NotFound {
  readonly status: 'not-found';
  readonly cause: NotFoundCause;
}

export type Absent = Hidden | Dropped | NotFound;

/** What one host makes of one skill. */
export type LoadStatus = Loaded | Absent;

export function loaded(name: string, description: string, offered = description, remainder = ''): Loaded {
  return { status: 'loaded', name, description, offered, remainder };
}

export function hidden(name: string, description: string, cause: HiddenCause): Hidden {
  return { status: 'hidden', name, description, cause };
}

export function dropped(cause: DropCause, key?: string): Dropped {
  return { status: 'dropped', cause, key };
}

export function notFound(cause: NotFoundCause): NotFound {
  return { status: 'not-found', cause };
}
