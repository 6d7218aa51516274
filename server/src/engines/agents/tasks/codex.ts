import { at, stringAt } from '../../../formats/values';
import { execArguments, launcher } from '../codex';
import type { TaskDriver } from './driver';

export const driver: TaskDriver = {
  skillsFolder: launcher.skillsFolder,
  sandboxPrograms: { linux: ['bwrap'], darwin: ['sandbox-exec'] },
  // It reads and searches by commands, and omits one that its sandbox denies at once (openai/codex#47433).
  unseenTools: ['Bash', 'Read', 'Grep', 'Glob'],

  // A permission profile, since `--sandbox` cannot deny reading.
  async invocation({ project, scratch, hidden, allowNetwork, names }) {
    const rules = [
      [':root', 'read'],
      ...[project, scratch].map((folder) => [folder, 'write']),
      ...hidden.map((path) => [path, 'deny']),
    ];
    const filesystem = rules.map((rule) => rule.map((text) => JSON.stringify(text)).join('=')).join(',');
    const settings = [
      'default_permissions="skilldesk"',
      `permissions.skilldesk={filesystem={${filesystem}},network={enabled=${allowNetwork}}}`,
      // The tool calls of a subagent would be neither seen nor counted.
      'features.multi_agent=false',
      ...(allowNetwork ? [] : ['web_search="disabled"']),
    ];
    return { args: await execArguments([], names, settings) };
  },

  toolsIn(line) {
    const item = at(line, 'item');
    const report = { id: stringAt(item, 'id'), isError: stringAt(item, 'status') !== 'completed' };
    switch (stringAt(item, 'type')) {
      case 'command_execution': {
        const input = JSON.stringify({ command: stringAt(item, 'command') });
        return [{ ...report, tool: 'Bash', input, output: stringAt(item, 'aggregated_output') }];
      }
      case 'file_change': {
        const tool = stringAt(item, 'changes', '0', 'kind') === 'add' ? 'Write' : 'Edit';
        return [{ ...report, tool, input: JSON.stringify({ changes: at(item, 'changes') }) }];
      }
      case 'web_search':
        return [
          { id: report.id, tool: 'WebSearch', input: JSON.stringify({ query: stringAt(item, 'query') }) },
        ];
      default:
        return [];
    }
  },
};
