import os from 'node:os';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { disk } from '../../base/disk';
import { UserError } from '../../base/faults';
import { toCorePath } from '../../base/paths';
import { valueOf, type Json } from '../../formats/node';
import { parseData } from '../../formats/parse';
import { at, stringAt } from '../../formats/values';
import { toolEvent, type AgentEvent, type Invocation, type Launcher } from './driver';

export const launcher: Launcher = {
  program: 'copilot',
  skillsFolder: '.github/skills',

  // A project's skills win over the user's here, so the copies need no protection.
  invocation: () => withTools('skill,view,glob,grep'),

  // Its own instructions cannot be replaced, but those of a custom agent are added to them.
  chat(system) {
    const { args, env, files } = withTools('none');
    const definition = `---\ndescription: Answers without tools.\ntools: []\n---\n${system}`;
    return {
      args: [...args, '--agent=skilldesk'],
      env,
      files: { ...files, '.github/agents/skilldesk.agent.md': definition },
    };
  },
};

function withTools(tools: string): Invocation {
  return {
    args: [
      ...[
        '--output-format',
        'json',
        `--available-tools=${tools}`,
        '--no-ask-user',
        '--no-custom-instructions',
      ],
      ...['--no-auto-update', '--no-remote-export', '--disable-builtin-mcps'],
      ...mcpServers().map((server) => `--disable-mcp-server=${server}`),
      // Only a trusted folder's settings can turn off the user's hooks.
      '--trust-folder',
    ],
    env: { COPILOT_ALLOW_ALL: 'false' },
    files: { '.github/copilot/settings.json': JSON.stringify({ disableAllHooks: true }) },
  };
}

export function eventsIn(line: Json): AgentEvent[] {
  const data = at(line, 'data');
  const tool = stringAt(data, 'toolName');
  switch (stringAt(line, 'type')) {
    case 'tool.execution_start':
      return tool === 'skill'
        ? [{ kind: 'activated', name: stringAt(data, 'arguments', 'skill') }]
        : [toolEvent(tool, at(data, 'arguments'))];
    case 'assistant.message':
      return [{ kind: 'text', text: stringAt(data, 'content') }];
    case 'session.error':
      return [{ kind: 'failed', message: stringAt(data, 'message') }];
    case 'result':
      return at(line, 'exitCode') === 0 ? [{ kind: 'finished' }] : [];
    default:
      return [];
  }
}

/** They are started even when none of their tools is available. */
function mcpServers(): string[] {
  const file = path.join(process.env.COPILOT_HOME ?? path.join(os.homedir(), '.copilot'), 'mcp-config.json');
  const source = disk.read(toCorePath(file));
  if (!source || (!source.fault && source.text.trim() === '')) return [];
  const { root, faults } = parseData(source);
  if (root && faults.length === 0) return Object.keys(at(valueOf(root), 'mcpServers') ?? {});
  throw new UserError(
    l10n.t(
      '{0} is not valid JSON, so its MCP servers cannot be turned off and Copilot CLI was not started. Correct the file.',
      file,
    ),
  );
}
