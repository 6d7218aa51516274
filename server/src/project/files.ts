import { compareText } from '../base/order';
import type { DataDocument } from '../formats/node';
import { parseData } from '../formats/parse';
import type { Skill } from '../skill/skill';
import type { SourceFile } from '../base/source';
import type { Config } from './config';
import type { Gap } from './gaps';
import type { Registry } from './registry';
import { groupBy } from '../base/group-by';
import { isInside, parentOf } from '../base/paths';
import type { PluginManifest } from '../skill/plugins/plugin';
import { derivedFrom } from './derived';
import { agentsOf, commandsOf, configsOf, manifestsOf, pluginsOf } from './plugins';

/** A file that rules check on its own, apart from the files that a `Skill` is read from. */
export type ProjectFile = {
  readonly source: SourceFile;
  /** The configuration in force where the file lies. */
  readonly config: Config;
  /** The parsed text of a YAML or JSON file. */
  readonly document?: DataDocument;
  /** If set, the file is checked only when this skill is, and at this skill's rule levels. */
  readonly skill?: Skill;
} & (
  | { readonly kind: 'config' }
  | { readonly kind: 'plugin-manifest'; readonly manifest: PluginManifest }
  | { readonly kind: 'plugin-config'; readonly folder: string }
  | { readonly kind: 'command' | 'agent' }
  | ({ readonly kind: 'unreadable' } & Gap)
);

/** One entry for each kind of file, in the order of the report. */
const FINDERS: readonly ((registry: Registry) => ProjectFile[])[] = [
  ({ configs }) =>
    configs.flatMap((config) => {
      const { document } = config;
      return document ? [{ kind: 'config', source: document.source, document, config }] : [];
    }),
  ({ gaps }) => gaps.map((gap) => ({ kind: 'unreadable', ...gap })),
  (registry) => [...pluginFiles(registry)],
];

export function projectFiles(registry: Registry): ProjectFile[] {
  return FINDERS.flatMap((find) => find(registry).sort((a, b) => compareText(a.source.path, b.source.path)));
}

export function projectFilesAt(registry: Registry, path: string): ProjectFile[] {
  return projectFiles(registry).filter(({ source }) => source.path === path);
}

/** The manifests in the folders that are checked, and the commands, agents, hooks and servers of their plugins. */
const pluginFiles = derivedFrom('layout', (registry): readonly ProjectFile[] => {
  const isChecked = (path: string): boolean =>
    registry.roots.some(
      (root) =>
        root.scope === 'project' &&
        (root.isShallow ? root.path === parentOf(path) : isInside(root.path, path)),
    );
  const manifests = manifestsOf(registry).map((manifest) => {
    const { document } = manifest;
    const config = registry.configAt(parentOf(document.source.path));
    return { kind: 'plugin-manifest' as const, source: document.source, document, manifest, config };
  });
  const members = pluginsOf(registry).flatMap((plugin): ProjectFile[] => {
    const nearest = manifests.filter(({ manifest }) => isInside(manifest.folder, plugin.folder));
    const { config } = nearest.find(({ manifest }) => manifest.folder === plugin.folder) ?? nearest[0] ?? {};
    if (!plugin.isDeclared || !config) return [];
    return [
      ...commandsOf(registry, plugin)
        .filter(({ file }) => !file.endsWith('.json'))
        .map(({ source }) => ({ kind: 'command' as const, source, config })),
      ...agentsOf(registry, plugin).map(({ source }) => ({ kind: 'agent' as const, source, config })),
      ...configsOf(registry, plugin).map((source) => ({
        kind: 'plugin-config' as const,
        source,
        document: parseData(source),
        folder: plugin.folder,
        config,
      })),
    ];
  });
  // Plugins can share a file, and links can lead to one plugin.
  const files = [...manifests, ...members].filter(({ source }) => isChecked(source.path));
  return Array.from(groupBy(files, ({ source }) => registry.workspace.realPath(source.path))).flatMap(
    ([real, ways]) => ways.find(({ source }) => source.path === real) ?? ways[0] ?? [],
  );
});
