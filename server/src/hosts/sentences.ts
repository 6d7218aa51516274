import * as l10n from '@vscode/l10n';
import type { HostId } from './ids';
import type { Absent, Cause, DropCause } from './load-status';
import { HOSTS } from './profiles';

/** Such as "Codex drops this skill: the file starts with a byte order mark." */
export function describeAbsence(host: HostId, absent: Absent): string {
  const { label } = HOSTS[host];
  if (absent.cause === 'unreadable')
    return l10n.t('Skilldesk could not read this file, so what {0} makes of it is not known.', label);
  const reason = describeCause(absent.cause, absent.status === 'dropped' ? absent.key : undefined);
  switch (absent.status) {
    case 'dropped':
      return l10n.t('{0} drops this skill: {1}.', label, reason);
    case 'not-found':
      return l10n.t('{0} does not find this skill: {1}.', label, reason);
    case 'hidden':
      return l10n.t('{0} hides this skill from its model: {1}.', label, reason);
  }
}

export function describeFallback(host: HostId, cause: DropCause): string {
  return l10n.t(
    '{0} takes the first line of the text for the description: {1}.',
    HOSTS[host].label,
    describeCause(cause),
  );
}

/** A clause to follow a colon. */
export function describeCause(cause: Cause, key = ''): string {
  return CLAUSES[cause](key);
}

const CLAUSES: Record<Cause, (key: string) => string> = {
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
  unreadable: () => l10n.t('the file could not be read'),
  'too-large': () => l10n.t('the file is larger than 1 MB'),
  'not-utf8': () => l10n.t('the file is not UTF-8'),
  'byte-order-mark': () => l10n.t('the file starts with a byte order mark'),
  'no-frontmatter': () => l10n.t('the file does not start with frontmatter between two --- lines'),
  'unclosed-frontmatter': () => l10n.t('no --- line closes the frontmatter'),
  'script-frontmatter': () => l10n.t('the frontmatter is a script, which Skilldesk never runs'),
  'invalid-yaml': () => l10n.t('the frontmatter is not valid YAML'),
  'repeated-key': (key) => l10n.t('the key "{0}" appears twice', key),
  'unknown-key': (key) => l10n.t('the key "{0}" is not part of the standard', key),
  'no-name': () => l10n.t('it has no name'),
  'name-not-text': () => l10n.t('YAML does not read its name as text'),
  'name-too-long': () => l10n.t('its name is longer than 64 characters'),
  'name-not-allowed': () => l10n.t('its name has a character or a word that is not allowed'),
  'no-description': () => l10n.t('it has no description'),
  'description-not-text': () => l10n.t('YAML does not read its description as text'),
  'description-too-long': () => l10n.t('its description is longer than 1,024 characters'),
  'description-has-tag': () => l10n.t('its description contains an XML tag'),
  'metadata-not-map': () => l10n.t('"metadata" is not a map of keys to text'),
  'model-invocation-disabled': () => l10n.t('it is set to run only when the user calls it'),
  'implicit-invocation-off': () => l10n.t('agents/openai.yaml sets "allow_implicit_invocation" to false'),
  'path-scoped': () => l10n.t('"paths" holds it back until a matching file is touched'),
  'built-in-name': () => l10n.t('a built-in skill of that name takes its place'),
  disabled: () => l10n.t('"enabled" is false'),
};
