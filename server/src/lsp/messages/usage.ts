import type { ImpactBaseline } from '../../api/impact';
import type { Agreement, ModelAgreement } from '../../api/usage/agreement';
import type { Replay } from '../../api/usage/replay';
import type { VersionUsage } from '../../api/usage/report';
import type { TickedRequest } from '../../api/usage/save';
import type { UsageView } from '../../api/usage/view';
import type { CheckedEdit } from './edits';
import { notification, request } from './message';

export type { Agreement, ModelAgreement, TickedRequest, UsageView, VersionUsage };

export interface UsageChoice {
  /** Counts the conversations of every project. */
  readonly all: boolean;
  /** By default, as far back as the logs go. */
  readonly days?: number;
  /** Logs or traces to read instead of the agents' own. */
  readonly logUris?: readonly string[];
}

export interface ShownReplay extends Replay {
  readonly since: ImpactBaseline | { readonly ref: string };
}

/** The only message that opens a log. The others work on what it read. */
export const readUsage = request<UsageChoice, void>('readUsage');

/** For the skills as they are now. Null until the logs have been read. */
export const showUsage = request<null, UsageView | null>('showUsage');

/** Without a ref, against what the lens counts from. */
export const replayUsage = request<{ readonly ref?: string }, ShownReplay>('replayUsage');

export const askModelAboutUsage = request<null, ModelAgreement>('askModelAboutUsage');

export const saveUsageTests = request<readonly TickedRequest[], CheckedEdit>('saveUsageTests');

/** The `uses` in the skills' summaries have changed. */
export const usesChanged = notification<null>('usesChanged');
