import type { Settings } from '../settings';
import { notification } from './message';

export type { AllSettings, Settings } from '../settings';

export interface InitializationOptions {
  readonly settings?: Settings;
  /** Scripts and models run only when this is true. */
  readonly isTrusted?: boolean;
  /** True for the Skilldesk extension, which has the editor commands that some actions need. */
  readonly hasEditorCommands?: boolean;
  /** Translations of the server's messages, keyed by their English text. */
  readonly translations?: Record<string, string>;
}

export const trustGranted = notification<null>('trustGranted');
