export const HOST_IDS = [
  'claude-code',
  'claude-api',
  'codex',
  'gemini-cli',
  'copilot',
  'cursor',
  'opencode',
  'spec',
  'custom',
] as const;

export type HostId = (typeof HOST_IDS)[number];

export const DEFAULT_CONTEXT_TOKENS = 200_000;

export function isHostId(value: unknown): value is HostId {
  return HOST_IDS.includes(value as HostId);
}
