import type { AgentId } from '../ids';
import type { TaskDriver } from './driver';

/** The agents that can carry out a task in a sandbox of their own. */
export const TASK_DRIVERS = {
  'claude-code': async (): Promise<TaskDriver> => (await import('./claude-code')).driver,
  codex: async (): Promise<TaskDriver> => (await import('./codex')).driver,
  'gemini-cli': async (): Promise<TaskDriver> => (await import('./gemini-cli')).driver,
} satisfies Partial<Record<AgentId, unknown>>;

export type TaskAgentId = keyof typeof TASK_DRIVERS;

export const TASK_AGENT_IDS = Object.keys(TASK_DRIVERS) as TaskAgentId[];

export interface TaskAgent {
  readonly agent: TaskAgentId;
  /** By default, the one that the agent is set to. */
  readonly model?: string;
}

export interface TaskLimits {
  readonly timeoutSeconds: number;
  /** Tool calls, which every agent reports. */
  readonly maxTurns: number;
  readonly allowNetwork: boolean;
}

export const DEFAULT_TASK_LIMITS: TaskLimits = { timeoutSeconds: 600, maxTurns: 50, allowNetwork: false };

/** Reads `agent` or `agent:model`. Undefined for an agent that runs no tasks. */
export function taskAgentOf(written: string): TaskAgent | undefined {
  const [id, ...model] = written.trim().split(':');
  const agent = TASK_AGENT_IDS.find((known) => known === id);
  return agent && { agent, model: model.join(':') || undefined };
}
