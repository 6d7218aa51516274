import os from 'node:os';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { disk } from '../../base/disk';
import { UserError } from '../../base/faults';
import { toCorePath } from '../../base/paths';
import { shorten } from '../../base/shorten';
import type { Json } from '../../formats/node';
import { at, stringAt } from '../../formats/values';
import { usageIn, type AgentEvent, type Launcher } from './driver';

const FEATURES_OFF = ['hooks', 'plugins', 'apps', 'skill_mcp_dependency_install'];
const TOOL_FEATURES = [
  'shell_tool',
  'unified_exec',
  'view_image',
  'multi_agent',
  'goals',
  'image_generation',
  'sleep_tool',
];
const CHAT_SETTINGS = [
  'model_instructions_file="system.md"',
  'include_environment_context=false',
  'include_permissions_instructions=false',
  'skills.include_instructions=false',
  'web_search="disabled"',
  'tools.experimental_request_user_input.enabled=false',
  ...TOOL_FEATURES.map((feature) => `features.${feature}=false`),
];
const MAX_REFUSAL_SHOWN = 300;
const MENTION = /\$([\w-]+)/g;

export const launcher: Launcher = {
  program: 'codex',
  skillsFolder: '.agents/skills',
  mention: MENTION,

  invocation: async (names) => ({ args: await readOnlyArguments(names) }),

  async chat(system, prompt) {
    // Codex would add the text of an installed skill that the prompt mentions.
    const mentioned = new Set([...prompt.matchAll(MENTION)].map(([, name = '']) => name));
    return { args: await readOnlyArguments([...mentioned], CHAT_SETTINGS), files: { 'system.md': system } };
  },
};

async function readOnlyArguments(
  skillsOff: readonly string[],
  more: readonly string[] = [],
): Promise<string[]> {
  return execArguments(['--sandbox', 'read-only'], skillsOff, more);
}

/** With all that acts outside the sandbox turned off. `more` are settings, in TOML. */
export async function execArguments(
  flags: readonly string[],
  skillsOff: readonly string[],
  more: readonly string[],
): Promise<string[]> {
  const off = installedCopies(skillsOff).map((file) => `{path=${JSON.stringify(file)},enabled=false}`);
  const settings = [
    'approval_policy="never"',
    'notify=[]',
    ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
    ...(await mcpServers()).map((server) => `mcp_servers.${server}.enabled=false`),
    ...(off.length > 0 ? [`skills.config=[${off.join(',')}]`] : []),
    ...more,
  ];
  return [
    ...['exec', '--json', ...flags, '--skip-git-repo-check', '--ephemeral', '--ignore-rules'],
    ...settings.flatMap((setting) => ['--config', setting]),
  ];
}

// Codex has no tool for skills: its model reads the file with a shell command.
export function eventsIn(line: Json): AgentEvent[] {
  switch (`${stringAt(line, 'type')} ${stringAt(line, 'item', 'type')}`.trim()) {
    case 'item.started command_execution':
    case 'item.completed command_execution':
      return [{ kind: 'tool', tool: 'shell', input: stringAt(line, 'item', 'command') }];
    case 'item.completed agent_message':
      return [{ kind: 'text', text: stringAt(line, 'item', 'text') }];
    case 'turn.completed':
      return [{ kind: 'finished', usage: usageIn(at(line, 'usage')) }];
    case 'turn.failed':
      return [{ kind: 'failed', message: stringAt(line, 'error', 'message') }];
    case 'error':
      return [{ kind: 'warning', message: stringAt(line, 'message') }];
    default:
      return [];
  }
}

// Its output has no item for such a command, and the turn ends as usual. Seen most on Windows.
export function refusalIn(stderr: string): string | undefined {
  const reason = /exec_command failed.*?CreateProcess(.*)/.exec(stderr)?.[1];
  return reason && shorten(reason.trim(), MAX_REFUSAL_SHOWN);
}

/** Codex would list these beside the copies under test. */
function installedCopies(names: readonly string[]): string[] {
  return [path.join(os.homedir(), '.agents'), codexHome()]
    .flatMap((home) => names.map((name) => path.join(home, 'skills', name, 'SKILL.md')))
    .filter((file) => disk.kindOf(toCorePath(file)));
}

/** Their tools run outside the sandbox, and no one switch turns them all off. */
async function mcpServers(): Promise<string[]> {
  const { parse } = await import('smol-toml');
  const file = path.join(codexHome(), 'config.toml');
  try {
    const config = parse(disk.read(toCorePath(file))?.text ?? '', { integersAsBigInt: true });
    return Object.keys(config.mcp_servers ?? {});
  } catch {
    // The parser's message quotes the file, which may hold keys.
    throw new UserError(
      l10n.t(
        '{0} is not valid TOML, so its MCP servers cannot be turned off and Codex was not started. Correct the file.',
        file,
      ),
    );
  }
}

function codexHome(): string {
  return process.env.CODEX_HOME ?? path.join(os.homedir(), '.codex');
}
