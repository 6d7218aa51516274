import * as l10n from '@vscode/l10n';
import { Emitter } from 'vscode-languageserver';
import type { UsageLogs } from '../api/usage/read';
import type { SkillUsage } from '../api/usage/report';
import { UserError } from '../base/faults';

/** What the Usage view has read, which the lens, the tree and the cards show too. Empty until the user asks. */
export class UsageState {
  readonly wasRead = new Emitter<void>();
  logs: UsageLogs | undefined;
  /** By the skill's name. Empty when the logs hold no data. */
  uses: ReadonlyMap<string, SkillUsage> = new Map();

  requireLogs(): UsageLogs {
    if (this.logs) return this.logs;
    throw new UserError(l10n.t('The logs have not been read yet. Run "Skilldesk: Show Usage" first.'));
  }
}
