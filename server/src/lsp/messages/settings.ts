import { notification } from './message';

/** The editor's `skilldesk.*` settings that the server reads. Another client may leave any of them out. */
export interface Settings {
  readonly model?: {
    readonly provider?: string;
    readonly baseUrl?: string;
    readonly name?: string;
    readonly toolCalls?: boolean;
    readonly timeoutSeconds?: number;
  };
  readonly embeddings?: { readonly baseUrl?: string; readonly model?: string };
  readonly scripts?: {
    readonly python?: string;
    readonly node?: string;
    readonly passEnv?: readonly string[];
  };
  readonly tests?: {
    readonly runs?: number;
    readonly threshold?: number;
    readonly concurrency?: number;
    readonly useCache?: boolean;
    readonly alsoWithoutSkill?: boolean;
    readonly host?: string;
    readonly strategy?: string;
  };
  readonly registry?: { readonly includeUserSkills?: boolean };
  readonly impact?: { readonly enabled?: boolean };
}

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
