import type { Json } from '../../formats/node';
import { at, textAt, toolEvent, type AgentEvent, type Launcher } from './driver';

const SETTINGS = {
  hooksConfig: { enabled: false },
  tools: { core: ['activate_skill', 'read_file', 'list_directory', 'glob', 'grep_search'] },
};

export const launcher: Launcher = {
  program: 'gemini',
  skillsFolder: '.gemini/skills',

  // A project's skills win over the user's here, so the copies need no protection.
  invocation() {
    return {
      args: [
        ...[
          '--output-format',
          'stream-json',
          '--approval-mode',
          'default',
          '--allowed-tools',
          'activate_skill',
        ],
        ...['--extensions', 'none', '--allowed-mcp-server-names', 'none'],
      ],
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      files: { '.gemini/settings.json': JSON.stringify(SETTINGS) },
    };
  },
};

export function eventsIn(line: Json): AgentEvent[] {
  const tool = textAt(line, 'tool_name');
  switch (textAt(line, 'type')) {
    case 'tool_use':
      return tool === 'activate_skill'
        ? [{ kind: 'activated', name: textAt(line, 'parameters', 'name') }]
        : [toolEvent(tool, at(line, 'parameters'))];
    case 'message':
      return textAt(line, 'role') === 'assistant' ? [{ kind: 'text', text: textAt(line, 'content') }] : [];
    case 'error':
      return [{ kind: 'warning', message: textAt(line, 'message') }];
    case 'result':
      return textAt(line, 'status') === 'success'
        ? [{ kind: 'finished' }]
        : [{ kind: 'failed', message: textAt(line, 'error', 'message') }];
    default:
      return [];
  }
}
