import type { Json } from '../../../formats/node';
import type { Invocation } from '../driver';

/** Where an agent works, and what it is kept from. All paths are absolute, with links resolved. */
export interface Confinement {
  readonly project: string;
  /** Its temporary folder, which it may write too. */
  readonly scratch: string;
  /** For our settings, which its commands cannot change. */
  readonly settings: string;
  /** Files and folders that it may not read. None is inside another. */
  readonly hidden: readonly string[];
  readonly allowNetwork: boolean;
  /** Of the skills under test. The user's installed namesakes must stay out. */
  readonly names: readonly string[];
  /** Of the plugin that ships them. */
  readonly plugin?: string;
  /** False for the run that shows what the skills add. */
  readonly hasSkills: boolean;
}

export interface ToolUse {
  /** Common tools go by Claude Code's names in every agent, so that one check fits all. */
  readonly tool: string;
  /** The arguments, as JSON. */
  readonly input: string;
  readonly output?: string;
  readonly isError?: boolean;
}

/** An agent may report a call and its result apart, under one id. */
export type ToolReport = Partial<ToolUse> & { readonly id: string };

/** How to let an agent use its tools, and how to follow them. */
export interface TaskDriver {
  /** Where in the project the skills go. */
  readonly skillsFolder: string;
  /** The programs that its sandbox needs, on each system where it confines enough. */
  readonly sandboxPrograms: Partial<Record<NodeJS.Platform, readonly string[]>>;
  /** Its words come in fragments, not as whole messages. */
  readonly streamsText?: boolean;
  /** The tools whose use may be missing from its output. */
  readonly unseenTools?: readonly string[];
  /** `files` are by absolute path. */
  invocation(confinement: Confinement): TaskInvocation | Promise<TaskInvocation>;
  toolsIn(line: Json): ToolReport[];
}

type TaskInvocation = Invocation & { readonly wrapper?: readonly string[] };
