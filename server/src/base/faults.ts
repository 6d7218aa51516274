import * as l10n from '@vscode/l10n';
import { MAX_FILE_BYTES, type ReadFault } from './source';

/** Bad input or usage. Its message is written for the user and is shown without a stack. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function describeReadFault(fault: ReadFault): string {
  switch (fault) {
    case 'not-utf8':
      return l10n.t('This file is not UTF-8, so its text is misread. Save it again with UTF-8 encoding.');
    case 'too-large':
      return l10n.t(
        'This file is larger than {0} MiB, so it was not read. Move the bulk into other files.',
        MAX_FILE_BYTES / 2 ** 20,
      );
    case 'unreadable':
      return l10n.t('This file could not be opened, so it was not read. Check its permissions.');
    case 'broken-link':
      return l10n.t(
        'This link leads nowhere, or back to itself, so nothing was read. Restore its target, or remove the link.',
      );
    case 'outside-project':
      return l10n.t(
        'This link leads outside the project, so it was not read. Replace it with a copy, or link the whole skill folder.',
      );
    case 'closed-folder':
      return l10n.t(
        'This folder could not be opened, so no skill or test in it was read. Check its permissions, or add it to "exclude" in skilldesk.yaml.',
      );
  }
}
