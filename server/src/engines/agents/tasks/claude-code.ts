import path from 'node:path';
import type { Json } from '../../../formats/node';
import { at, arrayAt, stringAt } from '../../../formats/values';
import { CLAUDE_MANIFEST } from '../../../skill/plugins/claude-faults';
import { HEADLESS, signIn } from '../claude-code';
import type { TaskDriver, ToolReport } from './driver';

// `--restricted` keeps the file tools in the project whatever a skill allows, but loads only a plugin's skills.
const PLUGIN_FOLDER = '.plugin';

export const driver: TaskDriver = {
  skillsFolder: `${PLUGIN_FOLDER}/skills`,
  sandboxPrograms: { linux: ['bwrap', 'socat'], darwin: ['sandbox-exec'] },

  invocation({ project, settings: folder, hidden, allowNetwork, plugin = 'project', hasSkills }) {
    const { settings: own, env } = signIn();
    const settings = {
      ...own,
      disableAllHooks: true,
      // Not a flag: were this file ignored as invalid, commands would be refused rather than run unconfined.
      permissions: { allow: ['Skill', 'Bash'] },
      sandbox: {
        enabled: true,
        failIfUnavailable: true,
        allowUnsandboxedCommands: false,
        filesystem: { denyRead: hidden },
        network: { allowedDomains: allowNetwork ? ['*'] : [] },
      },
    };
    const file = path.join(folder, 'settings.json');
    const manifest = path.join(project, PLUGIN_FOLDER, CLAUDE_MANIFEST);
    return {
      args: [
        ...HEADLESS,
        ...['--restricted', '--strict-mcp-config', '--settings', file, '--permission-mode', 'acceptEdits'],
        ...['--tools', 'Skill,Read,Glob,Grep,Bash,Write,Edit'],
        ...(hasSkills ? ['--plugin-dir', PLUGIN_FOLDER] : []),
      ],
      env,
      files: {
        [file]: JSON.stringify(settings),
        ...(hasSkills && { [manifest]: JSON.stringify({ name: plugin }) }),
      },
    };
  },

  toolsIn: (line) => arrayAt(line, 'message', 'content').flatMap(toolsInBlock),
};

function toolsInBlock(block: Json): ToolReport[] {
  const type = stringAt(block, 'type');
  if (type === 'tool_use')
    return [
      { id: stringAt(block, 'id'), tool: stringAt(block, 'name'), input: JSON.stringify(at(block, 'input')) },
    ];
  if (type !== 'tool_result') return [];
  const parts = arrayAt(block, 'content').map((part) => stringAt(part, 'text'));
  const output = stringAt(block, 'content') || parts.join('\n');
  return [{ id: stringAt(block, 'tool_use_id'), output, isError: at(block, 'is_error') === true }];
}
