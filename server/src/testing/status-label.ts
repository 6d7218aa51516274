import * as l10n from '@vscode/l10n';
import type { Status } from './result';

export function labelOfStatus(status: Status): string {
  return {
    passed: l10n.t('passed'),
    failed: l10n.t('failed'),
    skipped: l10n.t('skipped'),
    errored: l10n.t('errored'),
  }[status];
}
