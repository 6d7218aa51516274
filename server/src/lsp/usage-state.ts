import * as l10n from '@vscode/l10n';
import { Emitter } from 'vscode-languageserver';
import type { Reading } from '../api/usage/read';
import type { SkillUsage } from '../api/usage/report';
import { derived } from '../base/derived';
import { UserError } from '../base/faults';
import type { Session } from './session';

/** What the Usage view has read, which the lens, the tree and the cards show too. Empty until the user asks. */
class UsageState {
  readonly wasRead = new Emitter<void>();
  reading: Reading | undefined;
  /** By the skill's name. Empty when the logs hold no data. */
  uses: ReadonlyMap<string, SkillUsage> = new Map();

  requireReading(): Reading {
    if (this.reading) return this.reading;
    throw new UserError(l10n.t('The logs have not been read yet. Run "Skilldesk: Show Usage" first.'));
  }
}

export const usageOf = derived<[Session], UsageState>(() => new UsageState());
