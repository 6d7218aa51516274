/** Each is also a host id. */
export const AGENT_IDS = ['claude-code', 'codex', 'gemini-cli'] as const;

export type AgentId = (typeof AGENT_IDS)[number];

export function isAgentId(value: unknown): value is AgentId {
  return AGENT_IDS.includes(value as AgentId);
}
