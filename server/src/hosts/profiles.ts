import type { HostProfile, Quirks } from './profile';
import { claudeApi } from './profiles/claude-api';
import { claudeCode } from './profiles/claude-code';
import { codex } from './profiles/codex';
import { copilot } from './profiles/copilot';
import { copilotCli } from './profiles/copilot-cli';
import { cursor } from './profiles/cursor';
import { custom } from './profiles/custom';
import { antigravity, kiro, trae } from './profiles/documented';
import { geminiCli } from './profiles/gemini-cli';
import { openclaw } from './profiles/openclaw';
import { opencode } from './profiles/opencode';
import { qwenCode } from './profiles/qwen-code';
import { spec } from './profiles/spec';

/** Every host, in the order in which users see them. All other lists of hosts are derived from this one. */
export const PROFILES = [
  claudeCode,
  claudeApi,
  codex,
  geminiCli,
  copilot,
  cursor,
  opencode,
  copilotCli,
  qwenCode,
  openclaw,
  antigravity,
  kiro,
  trae,
  spec,
  custom,
];

type Id = (typeof PROFILES)[number]['id'];

export const HOSTS = Object.fromEntries(PROFILES.map((profile) => [profile.id, profile])) as Readonly<
  Record<Id, HostProfile<Id>>
>;

/** The standard comes first. */
export function hostsWhere(matches: (profile: HostProfile) => unknown): Id[] {
  const rank = ({ kind }: HostProfile): number => Number(kind !== 'standard');
  return PROFILES.filter(matches)
    .sort((a, b) => rank(a) - rank(b))
    .map(({ id }) => id);
}

/** The first of the hosts that has the quirk. */
export function hostThat(quirk: keyof Quirks, hosts: readonly Id[]): HostProfile<Id> | undefined {
  const host = hosts.find((id) => HOSTS[id].quirks?.[quirk]);
  return host && HOSTS[host];
}

export function includesKind(hosts: readonly Id[], kind: HostProfile['kind']): boolean {
  return hosts.some((host) => HOSTS[host].kind === kind);
}
