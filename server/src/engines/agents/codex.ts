import os from 'node:os';
import path from 'node:path';
import { disk } from '../../base/disk';
import { toCorePath } from '../../base/paths';
import { textAt, type Driver } from './driver';

const FEATURES_OFF = ['hooks', 'plugins', 'apps', 'skill_mcp_dependency_install'];

export const codex: Driver = {
  program: 'codex',
  skillsFolder: '.agents/skills',

  invocation(names) {
    const off = installedCopies(names).map((file) => `{path=${JSON.stringify(file)},enabled=false}`);
    const settings = [
      'approval_policy="never"',
      'notify=[]',
      ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
      ...mcpServers().map((server) => `mcp_servers.${server}.enabled=false`),
      ...(off.length > 0 ? [`skills.config=[${off.join(',')}]`] : []),
    ];
    return {
      args: [
        ...[
          'exec',
          '--json',
          '--sandbox',
          'read-only',
          '--skip-git-repo-check',
          '--ephemeral',
          '--ignore-rules',
        ],
        ...settings.flatMap((setting) => ['--config', setting]),
      ],
    };
  },

  // Codex has no tool for skills: its model reads the file with a shell command.
  eventsIn(line) {
    switch (`${textAt(line, 'type')} ${textAt(line, 'item', 'type')}`.trim()) {
      case 'item.started command_execution':
      case 'item.completed command_execution':
        return [{ kind: 'tool', tool: 'shell', input: textAt(line, 'item', 'command') }];
      case 'item.completed agent_message':
        return [{ kind: 'said', text: textAt(line, 'item', 'text') }];
      case 'turn.completed':
        return [{ kind: 'finished' }];
      case 'turn.failed':
        return [{ kind: 'failed', message: textAt(line, 'error', 'message') }];
      case 'error':
        return [{ kind: 'trouble', message: textAt(line, 'message') }];
      default:
        return [];
    }
  },
};

/** Codex would list these beside the copies under test. */
function installedCopies(names: readonly string[]): string[] {
  return [path.join(os.homedir(), '.agents'), codexHome()]
    .flatMap((home) => names.map((name) => path.join(home, 'skills', name, 'SKILL.md')))
    .filter((file) => disk.kindOf(toCorePath(file)));
}

/** Their tools run outside the sandbox, and no one switch turns them all off. */
function mcpServers(): string[] {
  const config = disk.read(toCorePath(path.join(codexHome(), 'config.toml')))?.text ?? '';
  return Array.from(config.matchAll(/^[ \t]*\[mcp_servers\.["']?([\w-]+)["']?\]/gm), ([, name = '']) => name);
}

function codexHome(): string {
  return process.env.CODEX_HOME ?? path.join(os.homedir(), '.codex');
}
