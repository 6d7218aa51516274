import type { HostId } from './ids';
import type { HostProfile } from './profile';
import { claudeApi } from './profiles/claude-api';
import { claudeCode } from './profiles/claude-code';
import { codex } from './profiles/codex';
import { copilot } from './profiles/copilot';
import { cursor } from './profiles/cursor';
import { custom } from './profiles/custom';
import { geminiCli } from './profiles/gemini-cli';
import { opencode } from './profiles/opencode';
import { spec } from './profiles/spec';

export const HOSTS: Readonly<Record<HostId, HostProfile>> = {
  'claude-code': claudeCode,
  'claude-api': claudeApi,
  codex,
  'gemini-cli': geminiCli,
  copilot,
  cursor,
  opencode,
  spec,
  custom,
};
