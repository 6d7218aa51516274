import * as l10n from '@vscode/l10n';
import type { HostId } from './ids';
import { describeCause, type Absent, type DropCause } from './load-status';
import { HOSTS } from './profiles';

/** Such as "Codex drops this skill: the file starts with a byte order mark." */
export function describeAbsence(host: HostId, absent: Absent): string {
  const { label } = HOSTS[host];
  if (absent.cause === 'unreadable')
    return l10n.t('Skilldesk could not read this file, so it cannot tell whether {0} loads it.', label);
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
    '{0} uses the first line of the text as the description: {1}.',
    HOSTS[host].label,
    describeCause(cause),
  );
}
