import { sumOf } from '../../base/statistics';
import type { Json } from '../../formats/node';
import { at } from '../../formats/values';
import type { Usage } from '../models/chat';

/** What one line of an agent's output means to us. */
export type AgentEvent =
  | { readonly kind: 'activated'; readonly name: string }
  /** Any other tool. `input` may name a skill's file. */
  | { readonly kind: 'tool'; readonly tool: string; readonly input: string }
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'finished'; readonly usage?: Usage }
  /** The agent goes on, usually by trying again. */
  | { readonly kind: 'warning'; readonly message: string }
  /** `isCut` when its model's reply ended early, as at a length limit. */
  | { readonly kind: 'failed'; readonly message: string; readonly isCut?: boolean; readonly usage?: Usage };

export interface Invocation {
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** Written into the temporary project first, by relative path. */
  readonly files?: Readonly<Record<string, string>>;
}

type ChatInvocation = Invocation & { readonly input?: string };

/** A plugin's skills and commands, to be written below `folder` in the temporary project. */
export interface PluginCopy {
  readonly name: string;
  readonly folder: string;
  readonly commands: readonly {
    readonly name: string;
    readonly file: string;
    readonly description?: string;
  }[];
}

/** How to start an agent without a terminal. The request goes to its standard input. */
export interface Launcher {
  readonly program: string;
  /** Where in a project the copies go. */
  readonly skillsFolder: string;
  /** Undefined for an agent that cannot load a plugin for one run. Its skills are then copied like any other. */
  readonly loadPlugin?: (plugin: PluginCopy) => Invocation;
  /** How a prompt calls a skill by name, besides a leading slash. It is global, and captures the name. */
  readonly mention?: RegExp;
  /** `names` are those of the skills under test. */
  invocation(names: readonly string[]): Invocation | Promise<Invocation>;
  /** As a plain model: no tools, no skills, and `system` for its instructions. `input` replaces the prompt. */
  chat(system: string, prompt: string): ChatInvocation | Promise<ChatInvocation>;
  /** Variables that it would have read for itself, had it been started in `folder`. The environment wins. */
  signInVariables?(folder: string): Promise<Record<string, string>>;
  /** Removes what it has recorded about the temporary project. */
  forgetProject?(project: string): Promise<void>;
}

/** What an agent's file exports. */
export interface Driver {
  readonly launcher: Launcher;
  /** Reads one line of the agent's JSON output. */
  eventsIn(line: Json): AgentEvent[];
  /** For an agent that tells only on standard error that a command never started. */
  refusalIn?(stderr: string): string | undefined;
}

/** `inputKeys` are added up, for an agent that counts cached tokens apart. */
export function usageIn(counts: Json | undefined, inputKeys = ['input_tokens']): Usage {
  const count = (key: string): number => Number(at(counts, key)) || 0;
  return { inputTokens: sumOf(inputKeys, count), outputTokens: count('output_tokens') };
}

/** A tool's arguments as one line, with paths left as they are written. */
export function toolEvent(tool: string, input: Json | undefined): AgentEvent {
  const values = Object.values(input ?? {}).map((value) =>
    typeof value === 'string' ? value : JSON.stringify(value),
  );
  return { kind: 'tool', tool, input: values.join(' ') };
}
