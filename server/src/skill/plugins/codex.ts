import * as l10n from '@vscode/l10n';
import { childPath, nameOf } from '../../base/paths';
import type { Workspace } from '../../base/workspace';
import { namesOf, type ValueSpec } from '../../formats/keys';
import { parseData } from '../../formats/parse';
import { CLAUDE_MANIFEST } from './claude-faults';
import { markdownFilesAt } from './commands';
import { CODEX_MARKETPLACE, CODEX_PLUGIN } from './keys';
import {
  childOf,
  deadPathFaults,
  declarationOf,
  dotFault,
  offeredIn,
  livePath,
  losesAll,
  shapeFaults,
  startsWithDot,
  mentionAt,
  mentionsAt,
  type Declaration,
} from './manifest';
import type { ManifestFault, Plugin, PluginFormat, PluginManifest } from './plugin';

const MANIFEST = '.codex-plugin/plugin.json';
/** Codex takes the first that a folder has. */
const MANIFESTS = [MANIFEST, CLAUDE_MANIFEST];

export const codexPlugins: PluginFormat = {
  files: [
    { role: 'plugin', path: MANIFEST, spec: CODEX_PLUGIN },
    { role: 'marketplace', path: '.agents/plugins/marketplace.json', spec: CODEX_MARKETPLACE },
  ],
  faultsIn(workspace, manifest) {
    const own = declarationOf(manifest);
    const isPlugin = manifest.role === 'plugin';
    const shape = typeFaults(own, isPlugin ? CODEX_PLUGIN : CODEX_MARKETPLACE);
    if (!isPlugin)
      return [...shape, ...offeredIn(manifest).flatMap((entry) => entryFaults(workspace, manifest, entry))];
    const paths = mentionsAt(own, 'skills')
      // Generators write the usual folder even for a plugin without skills, and nothing is lost by it.
      .filter(({ text }) => !/^\.\/skills\/?$/.test(text))
      .flatMap((path) =>
        startsWithDot(path) ? deadPathFaults(workspace, manifest.folder, path) : dotFault(path, undefined),
      );
    return [...shape, ...paths];
  },
  pluginsIn: ({ workspace, manifests }) =>
    manifests
      .filter(({ folder, document }) => document.source.path === manifestIn(workspace, folder))
      .map((manifest) => read(workspace, manifest)),
};

/** Only for `version` is a wrong type measured to be fatal. */
function typeFaults(own: Declaration, spec: ValueSpec): ManifestFault[] {
  const tolerated = namesOf(spec.keys ?? []).filter((key) => key !== 'version');
  return shapeFaults(own, spec, tolerated);
}

function manifestIn(workspace: Workspace, folder: string): string | undefined {
  return MANIFESTS.map((path) => childPath(folder, path)).find((path) => workspace.kindOf(path));
}

function read(workspace: Workspace, manifest: PluginManifest): Plugin {
  const { folder, document } = manifest;
  const own = declarationOf(manifest);
  const named = mentionsAt(own, 'skills').filter(startsWithDot);
  const paths = named.length > 0 ? named.map(({ text }) => text) : ['skills'];
  const commands = livePath(workspace, folder, 'commands');
  return {
    format: codexPlugins,
    name: mentionAt(own, 'name')?.text ?? nameOf(folder),
    folder,
    version: mentionAt(own, 'version'),
    isDeclared: manifest.format === codexPlugins,
    failure:
      document.faults.length > 0 || typeFaults(own, CODEX_PLUGIN).some(losesAll)
        ? 'invalid-plugin'
        : undefined,
    skills: paths
      .flatMap((path) => livePath(workspace, folder, path) ?? [])
      .map((path) => ({ folder: path, isRecursive: true })),
    commands: (commands ? markdownFilesAt(workspace, commands) : []).map(({ name, file }) => ({
      name: `source-command-${name.replaceAll(':', '-')}`,
      file,
    })),
    agents: [],
  };
}

function entryFaults(workspace: Workspace, marketplace: PluginManifest, entry: Declaration): ManifestFault[] {
  const place = childOf(entry, 'source');
  const path =
    mentionAt(place, 'source')?.text === 'local' ? mentionAt(place, 'path') : mentionAt(entry, 'source');
  if (!path) return [];
  const folder = livePath(workspace, marketplace.folder, path.text);
  if (folder === undefined)
    return deadPathFaults(workspace, marketplace.folder, path).map((fault) => ({ ...fault, loses: 'all' }));
  const file = manifestIn(workspace, folder);
  const source = file && workspace.read(file);
  if (!source) {
    const wrong = l10n.t('"{0}" has no {1}.', path.text, MANIFEST);
    return [{ ...path, kind: 'path', wrong, remedy: l10n.t('Add it.'), loses: 'all' }];
  }
  const [listed, own] = [entry, { source, node: parseData(source).root }].map((each) =>
    mentionAt(each, 'name'),
  );
  if (!listed || !own || listed.text === own.text) return [];
  const wrong = l10n.t('The plugin calls itself "{0}".', own.text);
  const remedy = l10n.t('Use one name in both files.');
  return [{ ...listed, kind: 'value', wrong, remedy, loses: 'all', replacement: own.text }];
}
