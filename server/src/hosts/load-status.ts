import * as l10n from '@vscode/l10n';

/** Why a host never opens a skill's file. */
const NOT_FOUND_CAUSES = {
  'file-name': () => l10n.t('the file is not named exactly SKILL.md'),
  'loose-file': () => l10n.t('it is a loose file, not a SKILL.md in a folder of its own'),
  'no-skill-file': () => l10n.t('the folder has no SKILL.md'),
  'linked-file': () => l10n.t('SKILL.md is a symbolic link'),
  'too-deep': () => l10n.t('its folder lies too far below the skills folder'),
  'too-shallow': () => l10n.t('SKILL.md lies directly in the skills folder, not in a folder of its own'),
  'hidden-folder': () => l10n.t('it lies in a folder whose name starts with a dot'),
  'reserved-folder': () => l10n.t('the name of its folder is reserved'),
  'other-folder': () => l10n.t('it is not in a folder that this host reads'),
  subproject: () => l10n.t('it belongs to a project in a subfolder, and counts only for work done there'),
  'not-in-plugin': () => l10n.t('it is not in a folder that any plugin ships'),
  'not-in-marketplace': () => l10n.t('the marketplace does not offer its plugin'),
  'invalid-plugin': () => l10n.t('a mistake in a manifest keeps its plugin from loading'),
};

/** Why a host opens the file but cannot use it, or cannot use its frontmatter. */
const DROP_CAUSES = {
  unreadable: () => l10n.t('the file could not be read'),
  'too-large': () => l10n.t('the file is larger than 1 MB'),
  'not-utf8': () => l10n.t('the file is not UTF-8'),
  'byte-order-mark': () => l10n.t('the file starts with a byte order mark'),
  'no-frontmatter': () => l10n.t('the file does not start with frontmatter between two --- lines'),
  'unclosed-frontmatter': () => l10n.t('no --- line closes the frontmatter'),
  'script-frontmatter': () => l10n.t('the frontmatter is a script, which Skilldesk never runs'),
  'invalid-yaml': () => l10n.t('the frontmatter is not valid YAML'),
  'repeated-key': (key: string) => l10n.t('the key "{0}" appears twice', key),
  'unknown-key': (key: string) => l10n.t('the key "{0}" is not part of the standard', key),
  'wrong-type': (key: string) => l10n.t('the value of "{0}" has a type that it does not accept', key),
  'no-name': () => l10n.t('it has no name'),
  'name-not-text': () => l10n.t('YAML does not read its name as text'),
  'name-too-long': () => l10n.t('its name is longer than 64 characters'),
  'name-not-allowed': () => l10n.t('its name has a character or a word that is not allowed'),
  'no-description': () => l10n.t('it has no description'),
  'description-not-text': () => l10n.t('YAML does not read its description as text'),
  'description-too-long': () => l10n.t('its description is longer than 1,024 characters'),
  'description-has-tag': () => l10n.t('its description contains an XML tag'),
  'metadata-not-map': () => l10n.t('"metadata" is not a map of keys to text'),
};

/** Why a host loads a skill but does not tell its model. */
const HIDDEN_CAUSES = {
  'model-invocation-disabled': () => l10n.t('it is set to run only when the user calls it'),
  'implicit-invocation-off': () => l10n.t('agents/openai.yaml sets "allow_implicit_invocation" to false'),
  'path-scoped': () => l10n.t('"paths" holds it back until a matching file is touched'),
  'built-in-name': () => l10n.t('a built-in skill of that name takes its place'),
  disabled: () => l10n.t('"enabled" is false'),
  'no-description': DROP_CAUSES['no-description'],
};

const CAUSES = { ...NOT_FOUND_CAUSES, ...DROP_CAUSES, ...HIDDEN_CAUSES };

export type NotFoundCause = keyof typeof NOT_FOUND_CAUSES;
export type DropCause = keyof typeof DROP_CAUSES;
type HiddenCause = keyof typeof HIDDEN_CAUSES;
export type Cause = keyof typeof CAUSES;

interface Reading {
  /** The name that the model calls it by. */
  readonly name: string;
  /** As the host parses it, before any cut. */
  readonly description: string;
  /** The `plugin:` with which `name` starts. */
  readonly prefix?: string;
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
  readonly cause: HiddenCause | DropCause;
}

export interface Dropped {
  readonly status: 'dropped';
  readonly cause: DropCause;
  /** The frontmatter key at fault, where the cause does not name it. */
  readonly key?: string;
}

interface NotFound {
  readonly status: 'not-found';
  readonly cause: NotFoundCause;
}

export type Absent = Hidden | Dropped | NotFound;

/** What one host makes of one skill. */
export type LoadStatus = Loaded | Absent;

export function loaded(name: string, description: string, offered = description, remainder = ''): Loaded {
  return { status: 'loaded', name, description, offered, remainder };
}

export function hidden(name: string, description: string, cause: Hidden['cause']): Hidden {
  return { status: 'hidden', name, description, cause };
}

export function dropped(cause: DropCause, key?: string): Dropped {
  return { status: 'dropped', cause, key };
}

export function notFound(cause: NotFoundCause): NotFound {
  return { status: 'not-found', cause };
}

/** A clause to follow a colon. */
export function describeCause(cause: Cause, key = ''): string {
  return CAUSES[cause](key);
}

export function withPrefix<Status extends Loaded | Hidden>(loading: Status, plugin: string): Status {
  const prefix = `${plugin}:`;
  return { ...loading, name: prefix + loading.name, prefix };
}

/** The name without its plugin's. */
export function shortNameOf({ name, prefix = '' }: Reading): string {
  return name.slice(prefix.length);
}
