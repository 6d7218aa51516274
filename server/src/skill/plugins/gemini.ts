import { childPath, nameOf } from '../../base/paths';
import { GEMINI_EXTENSION } from './keys';
import {
  deadPathFaults,
  declarationOf,
  isBroken,
  livePath,
  nameFaults,
  shapeFaults,
  subfoldersOf,
  mentionAt,
  mentionsAt,
} from './manifest';
import type { PluginFormat } from './plugin';

export const geminiExtensions: PluginFormat = {
  files: [{ role: 'plugin', path: 'gemini-extension.json', spec: GEMINI_EXTENSION }],
  faultsIn(workspace, manifest) {
    const own = declarationOf(manifest);
    return [
      ...shapeFaults(own, GEMINI_EXTENSION, ['description', 'contextFileName', 'mcpServers']),
      ...nameFaults(own, /^[a-z0-9-]+$/i),
      ...mentionsAt(own, 'contextFileName').flatMap((path) =>
        deadPathFaults(workspace, manifest.folder, path),
      ),
    ];
  },
  pluginsIn: ({ workspace, manifests }) =>
    manifests
      .filter(({ format }) => format === geminiExtensions)
      .map((manifest) => {
        const skills = childPath(manifest.folder, 'skills');
        return {
          format: geminiExtensions,
          name: mentionAt(declarationOf(manifest), 'name')?.text ?? nameOf(manifest.folder),
          folder: manifest.folder,
          version: mentionAt(declarationOf(manifest), 'version'),
          isDeclared: true,
          failure: isBroken(workspace, manifest) ? 'invalid-plugin' : undefined,
          skills: [skills, ...subfoldersOf(workspace, skills)].map((folder) => ({ folder })),
          commands: [],
          agents: [],
          configs: [livePath(workspace, manifest.folder, 'hooks/hooks.json') ?? []].flat(),
        };
      }),
};
