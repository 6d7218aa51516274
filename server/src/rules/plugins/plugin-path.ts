import type { Rule } from '../rule';
import { deadScripts } from './dead-scripts';
import { marketplaceWith, pluginWith } from './example';
import { manifestProblems } from './manifest-faults';

export const pluginPath: Rule = {
  id: 'plugin-path',
  severity: 'error',
  summary: 'A path in the manifest of a plugin or a marketplace is badly written, or leads nowhere.',
  explanation: `Claude Code refuses a whole plugin for one path that does not start with \`./\`, or for a folder under
\`agents\`. A path that leads nowhere, or out of the plugin, loses only that part, and patterns such as \`*\` are not
expanded. A marketplace entry whose \`source\` is missing cannot be installed. Remote sources are not checked.

A missing script that a hook or a server runs from \`\${CLAUDE_PLUGIN_ROOT}\` or \`\${extensionPath}\` is a warning, unless it lies in
a build folder or the command tests for it.`,
  examples: [
    { bad: pluginWith({ skills: 'skills/' }), good: pluginWith({ skills: './skills/' }) },
    {
      bad: { ...pluginWith(), ...marketplaceWith({ source: './travel' }) },
      good: { ...pluginWith(), ...marketplaceWith() },
    },
  ],
  checkFile: (file, { registry }) => [
    ...manifestProblems(file, registry, 'path'),
    ...deadScripts(file, registry),
  ],
};
