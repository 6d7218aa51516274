import type { HostId } from '../../hosts/ids';
import type { Driver } from './driver';

/** Every agent that can be run, by its host's id. A driver is loaded when it is first needed. */
export const DRIVERS = {
  'claude-code': (): Promise<Driver> => import('./claude-code'),
  codex: (): Promise<Driver> => import('./codex'),
  'gemini-cli': (): Promise<Driver> => import('./gemini-cli'),
  'copilot-cli': (): Promise<Driver> => import('./copilot-cli'),
} satisfies Partial<Record<HostId, unknown>>;

export type AgentId = keyof typeof DRIVERS;

export const AGENT_IDS = Object.keys(DRIVERS) as AgentId[];

export function isAgentId(value: unknown): value is AgentId {
  return AGENT_IDS.includes(value as AgentId);
}
