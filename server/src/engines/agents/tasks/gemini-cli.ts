import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { at, stringAt } from '../../../formats/values';
import { launcher } from '../gemini-cli';
import type { Confinement, TaskDriver } from './driver';

const TOOLS: Readonly<Record<string, string>> = {
  activate_skill: 'Skill',
  run_shell_command: 'Bash',
  read_file: 'Read',
  write_file: 'Write',
  replace: 'Edit',
  list_directory: 'LS',
  glob: 'Glob',
  grep_search: 'Grep',
};

// Nobody is there to approve a call, so all are allowed but those that ask for a wider sandbox.
const POLICY = `
[[rule]]
toolName = "run_shell_command"
argsPattern = '"additional_permissions":'
decision = "deny"
priority = 999

[[rule]]
toolName = ${JSON.stringify(Object.keys(TOOLS))}
argsPattern = "."
decision = "allow"
allowRedirection = true
allowCommandSubstitution = true
priority = 998

[[rule]]
toolName = "*"
decision = "deny"
priority = 997
`;

// After a command fails on a denial, Gemini CLI asks to widen its sandbox, and without a terminal waits for ever.
// So its shell reports a failure in words. The sandbox has a /tmp of its own.
const SHELL = `#!/bin/sh
PATH=\${PATH#*:} TMPDIR=/tmp bash "$@" || echo "Exit code: $?"
`;
const FAILURE = /Exit code: \d+\s*$/;

export const driver: TaskDriver = {
  skillsFolder: launcher.skillsFolder,
  sandboxPrograms: { linux: ['bwrap'] },
  streamsText: true,

  invocation(confinement) {
    const { project, settings: folder, allowNetwork, names, hasSkills } = confinement;
    const policy = path.join(folder, 'policy.toml');
    const bin = path.join(folder, 'bin');
    fs.mkdirSync(bin);
    fs.writeFileSync(path.join(bin, 'bash'), SHELL, { mode: 0o755 });
    const settings = {
      hooksConfig: { enabled: false },
      security: { toolSandboxing: true },
      tools: { sandbox: false },
      // A project's skills win over the user's, but without the copies nothing would.
      skills: { disabled: hasSkills ? [] : names },
    };
    return {
      wrapper: wrapperFor(confinement),
      args: [
        ...['--output-format', 'stream-json', '--policy', policy, '--include-directories', bin],
        // Only this mode opens its sandbox to the network.
        ...['--approval-mode', allowNetwork ? 'yolo' : 'default'],
        ...['--extensions', 'none', '--allowed-mcp-server-names', 'none'],
      ],
      env: {
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_SANDBOX: 'false',
        PATH: `${bin}:${process.env.PATH}`,
      },
      files: { [policy]: POLICY, [path.join(project, '.gemini/settings.json')]: JSON.stringify(settings) },
    };
  },

  toolsIn(line) {
    const [id, type, name] = [stringAt(line, 'tool_id'), stringAt(line, 'type'), stringAt(line, 'tool_name')];
    if (type === 'tool_use')
      return [{ id, tool: TOOLS[name] ?? name, input: JSON.stringify(at(line, 'parameters')) }];
    if (type !== 'tool_result') return [];
    const output = stringAt(line, 'output') || stringAt(line, 'error', 'message');
    return [{ id, output, isError: stringAt(line, 'status') !== 'success' || FAILURE.test(output) }];
  },
};

/** Its own sandbox can hide nothing outside the project, so it runs within a second one. */
function wrapperFor({ project, scratch, hidden }: Confinement): string[] {
  const state = path.join(process.env.GEMINI_CLI_HOME ?? os.homedir(), '.gemini');
  fs.mkdirSync(state, { recursive: true });
  return [
    ...['bwrap', '--die-with-parent', '--ro-bind', '/', '/', '--dev', '/dev', '--bind', '/proc', '/proc'],
    ...[project, scratch, fs.realpathSync(state)].flatMap((folder) => ['--bind', folder, folder]),
    ...hidden.flatMap((each) =>
      fs.statSync(each).isDirectory() ? ['--tmpfs', each] : ['--ro-bind', '/dev/null', each],
    ),
  ];
}
