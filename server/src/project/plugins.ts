import { readWithin } from '../base/confined';
import { groupBy } from '../base/group-by';
import { childPath, isInAny, isInside, parentOf, selfAndParents } from '../base/paths';
import { sourceFrom, type SourceFile } from '../base/source';
import { hostFolderOf } from '../hosts/folders';
import type { HostId } from '../hosts/ids';
import { HOSTS, hostsWhere } from '../hosts/profiles';
import { MANIFEST_PATHS, manifestAt, PLUGIN_FORMATS, readPluginManifest } from '../skill/plugins/formats';
import { offeredIn, mentionAt } from '../skill/plugins/manifest';
import type { Plugin, PluginFormat, PluginManifest, Shipment } from '../skill/plugins/plugin';
import { readCommand } from '../skill/read';
import type { Skill } from '../skill/skill';
import { derivedFrom } from './derived';
import type { Registry } from './registry';
import { boundaryOf } from './roots';

/** The manifests in the project's roots, and in the folders above them. */
export const manifestsOf = derivedFrom('layout', (registry): readonly PluginManifest[] => {
  const { workspace } = registry;
  const roots = registry.roots.filter(({ scope }) => scope === 'project');
  const above = roots
    .flatMap(({ path, boundary }) =>
      [...selfAndParents(parentOf(path))].filter((each) => isInside(boundary, each)),
    )
    .flatMap((folder) => MANIFEST_PATHS.map((path) => childPath(folder, path)));
  return [...new Set([...above, ...registry.manifestPaths])]
    .sort()
    .flatMap((path) => readPluginManifest(workspace, boundaryOf(registry, path), path) ?? []);
});

/** One for each host that can install a folder. Those that a manifest declares come first. */
export const pluginsOf = derivedFrom('layout', (registry): readonly Plugin[] => {
  const opened = registry.roots.filter(({ scope }) => scope === 'project').map(({ path }) => path);
  const search = { workspace: registry.workspace, manifests: manifestsOf(registry), opened };
  const rank = ({ isDeclared, failure }: Plugin): number => (isDeclared ? 0 : 2) + (failure ? 1 : 0);
  return PLUGIN_FORMATS.flatMap((format) => format.pluginsIn(search)).sort((a, b) => rank(a) - rank(b));
});

/** The plugin that a manifest declares the skill to be part of. Of several, the first. */
export function pluginOf(registry: Registry, skill: Skill): Plugin | undefined {
  return declaredPluginsOf(registry, skill)[0];
}

export function declaredPluginsOf(registry: Registry, skill: Skill): Plugin[] {
  return shipmentsOf(registry, skill)
    .map(({ plugin }) => plugin)
    .filter(({ isDeclared }) => isDeclared);
}

/** False for a skill that comes only with other plugins. Without a plugin's name, all count as installed. */
export function isInstalledWith(registry: Registry, skill: Skill, plugin: string | undefined): boolean {
  const plugins = plugin === undefined ? [] : declaredPluginsOf(registry, skill);
  return plugins.length === 0 || plugins.some(({ name }) => name === plugin);
}

/** How the skill or command reaches that host in a plugin. A host lists a file once, so the first plugin has it. */
export function shipmentOf(registry: Registry, skill: Skill, host: HostId): Shipment | undefined {
  const format = HOSTS[host].plugins?.format;
  return format && shipmentsOf(registry, skill).find(({ plugin }) => plugin.format === format);
}

export function hostsInstalling(format: PluginFormat): HostId[] {
  return hostsWhere(({ plugins }) => plugins?.format === format);
}

/** A plugin's commands, each read as a skill. They are listed and routed to, but are not among `Registry.skills`. */
export function commandsOf(registry: Registry, plugin: Plugin): readonly Skill[] {
  return shippedCommandsOf(registry, plugin).map(([command]) => command);
}

const shippedCommandsOf = derivedFrom('layout', (registry, plugin: Plugin) => {
  const { workspace } = registry;
  const boundary = boundaryOf(registry, plugin.folder);
  return plugin.commands.flatMap(({ name, file, content, description }): [Skill, Shipment][] => {
    const source =
      content === undefined
        ? readWithin(workspace, boundary, plugin.folder, file)
        : sourceFrom(file, content);
    if (!source) return [];
    const command = readCommand(workspace, boundary, source, name, description);
    return [[command, { plugin, kind: 'command', name, description, rank: -1 }]];
  });
});

export const agentsOf = derivedFrom(
  'layout',
  (registry, { agents, folder }: Plugin): { name: string; source: SourceFile }[] =>
    agents.flatMap(({ name, file }) => {
      const source = readWithin(registry.workspace, boundaryOf(registry, folder), folder, file);
      return source ? { name, source } : [];
    }),
);

export function configsOf(registry: Registry, { configs = [], folder }: Plugin): SourceFile[] {
  return configs.flatMap(
    (file) => readWithin(registry.workspace, boundaryOf(registry, folder), folder, file) ?? [],
  );
}

export function commandsFor(registry: Registry, host: HostId): Skill[] {
  return pluginsOf(registry)
    .filter(({ format }) => format === HOSTS[host].plugins?.format)
    .flatMap((plugin) => commandsOf(registry, plugin));
}

/** Whether the skill lies in one of the host's plugins, which does not ship it. */
export function isLeftBehind(registry: Registry, skill: Skill, host: HostId): boolean {
  return !shipmentOf(registry, skill, host) && liesOnlyIn(registry, skill, pluginFolders(registry, host));
}

/** Whether the skill lies in one of these folders by every path to it, and in no host's own folder. */
export function liesOnlyIn(registry: Registry, skill: Skill, folders: ReadonlySet<string>): boolean {
  const isWithin = (folder: string): boolean => !hostFolderOf(folder) && isInAny(folders, folder);
  return folders.size > 0 && registry.foldersOf(skill).every(isWithin);
}

const pluginFolders = derivedFrom('layout', (registry, host: HostId) => {
  const plugins = pluginsOf(registry).filter(({ format }) => format === HOSTS[host].plugins?.format);
  return new Set(plugins.map(({ folder }) => folder));
});

/** A marketplace of remote plugins is left out, as it says nothing about the skills beside it. */
export function marketplaceFolders(registry: Registry, host: HostId): string[] {
  return manifestsOf(registry)
    .filter(({ format, role }) => format === HOSTS[host].plugins?.format && role === 'marketplace')
    .filter((manifest) => offeredIn(manifest).some((entry) => mentionAt(entry, 'source')))
    .map(({ folder }) => folder);
}

/** Whether the text of this file is read into a plugin. */
export function isPluginFile(registry: Registry, path: string): boolean {
  const reads = ({ commands, agents, configs = [] }: Plugin): boolean =>
    configs.includes(path) || [...commands, ...agents].some(({ file }) => file === path);
  return manifestAt(path) !== undefined || pluginsOf(registry).some(reads);
}

/** The skills that `plugin:name` means. */
export function skillsCalled(registry: Registry, qualified: string): Skill[] {
  const colon = qualified.indexOf(':');
  const [prefix, name] = [qualified.slice(0, colon), qualified.slice(colon + 1)];
  return (membersByPlugin(registry).get(prefix) ?? [])
    .filter(({ skill }) => skill.name === name || skill.folderName === name)
    .map(({ skill }) => skill);
}

const membersByPlugin = derivedFrom('skills', (registry) =>
  groupBy(
    registry.skills.flatMap((skill) => {
      const names = new Set(shipmentsOf(registry, skill).map(({ plugin }) => plugin.name));
      return Array.from(names, (name) => ({ name, skill }));
    }),
    ({ name }) => name,
  ),
);

const commandShipments = derivedFrom(
  'layout',
  (registry) => new Map(pluginsOf(registry).flatMap((plugin) => shippedCommandsOf(registry, plugin))),
);

const shipmentsByFolder = derivedFrom('layout', (registry) =>
  groupBy(
    pluginsOf(registry).flatMap((plugin, position) =>
      plugin.skills.map((each, rank) => ({ ...each, plugin, kind: 'skill' as const, rank, position })),
    ),
    ({ folder }) => folder,
  ),
);

/** In the order of `pluginsOf`. */
export const shipmentsOf = derivedFrom('layout', (registry, skill: Skill): readonly Shipment[] => {
  const asCommand = skill.isLoose && commandShipments(registry).get(skill);
  if (asCommand) return [asCommand];
  const byFolder = shipmentsByFolder(registry);
  if (byFolder.size === 0 || skill.isLoose) return [];
  const at = (folder: string): NonNullable<ReturnType<typeof byFolder.get>> =>
    [...selfAndParents(folder)].flatMap(
      (path) => byFolder.get(path)?.filter(({ isRecursive }) => isRecursive || path === folder) ?? [],
    );
  return registry
    .foldersOf(skill)
    .flatMap(at)
    .sort((a, b) => a.position - b.position || a.rank - b.rank);
});
