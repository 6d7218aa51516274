import type { Json } from '../../formats/node';
import { at, stringAt } from '../../formats/values';
import { toolEvent, usageIn, type AgentEvent, type Invocation, type Launcher } from './driver';
import { forgetProject, signInVariables } from './gemini-home';

const READING_TOOLS = ['activate_skill', 'read_file', 'list_directory', 'glob', 'grep_search'];
const CHAT_SETTINGS = {
  tools: { core: [] },
  skills: { enabled: false },
  experimental: { enableAgents: false },
  context: { includeDirectoryTree: false },
};

export const launcher: Launcher = {
  program: 'gemini',
  skillsFolder: '.gemini/skills',
  signInVariables,
  forgetProject,

  // A project's skills win over the user's here, so the copies need no protection.
  invocation() {
    const { args, ...rest } = withSettings({ tools: { core: READING_TOOLS } });
    return { ...rest, args: [...args, '--allowed-tools', 'activate_skill'] };
  },

  chat(system) {
    const { args, env, files } = withSettings(CHAT_SETTINGS);
    return {
      args,
      env: { ...env, GEMINI_SYSTEM_MD: 'true' },
      files: { ...files, '.gemini/system.md': system },
    };
  },
};

function withSettings(settings: object): Invocation {
  return {
    args: [
      ...['--output-format', 'stream-json', '--approval-mode', 'default'],
      ...['--extensions', 'none', '--allowed-mcp-server-names', 'none'],
    ],
    env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    files: { '.gemini/settings.json': JSON.stringify({ hooksConfig: { enabled: false }, ...settings }) },
  };
}

export function eventsIn(line: Json): AgentEvent[] {
  const tool = stringAt(line, 'tool_name');
  switch (stringAt(line, 'type')) {
    case 'tool_use':
      return tool === 'activate_skill'
        ? [{ kind: 'activated', name: stringAt(line, 'parameters', 'name') }]
        : [toolEvent(tool, at(line, 'parameters'))];
    case 'message':
      return stringAt(line, 'role') === 'assistant'
        ? [{ kind: 'text', text: stringAt(line, 'content') }]
        : [];
    case 'error':
      return [{ kind: 'warning', message: stringAt(line, 'message') }];
    case 'result':
      return stringAt(line, 'status') === 'success'
        ? [{ kind: 'finished', usage: usageIn(at(line, 'stats')) }]
        : [{ kind: 'failed', message: stringAt(line, 'error', 'message') }];
    default:
      return [];
  }
}
