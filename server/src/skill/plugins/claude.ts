import { childPath, isInside, nameOf, parentOf } from '../../base/paths';
import type { Workspace } from '../../base/workspace';
import { entriesOf } from '../../formats/node';
import { SKILL_FILE } from '../read';
import {
  CLAUDE_MANIFEST,
  claudeFaults,
  entryFaults,
  marketplaceFaults,
  sourceFolderOf,
} from './claude-faults';
import { markdownFilesAt } from './commands';
import { CLAUDE_MARKETPLACE, CLAUDE_PLUGIN } from './keys';
import {
  childOf,
  declarationOf,
  offeredIn,
  has,
  isBroken,
  holdsSkillFile,
  livePath,
  losesAll,
  subfoldersOf,
  mentionAt,
  mentionsAt,
  type Declaration,
} from './manifest';
import type { CommandFile, Plugin, PluginFormat, PluginManifest, PluginSearch, SkillFolder } from './plugin';

export const claudePlugins: PluginFormat = {
  files: [
    { role: 'plugin', path: CLAUDE_MANIFEST, spec: CLAUDE_PLUGIN },
    { role: 'marketplace', path: '.claude-plugin/marketplace.json', spec: CLAUDE_MARKETPLACE },
  ],
  faultsIn: claudeFaults,
  pluginsIn,
};

/** Each key adds files to the usual one. */
const CONFIGS = { hooks: 'hooks/hooks.json', mcpServers: '.mcp.json', lspServers: '.lsp.json' };

/** What describes one plugin. */
interface Sources {
  readonly folder: string;
  readonly manifest?: PluginManifest;
  readonly entry?: Declaration;
  /** The entry names the marketplace's own folder, which other entries may share. */
  readonly isAtRoot?: boolean;
}

function pluginsIn({ workspace, manifests, opened }: PluginSearch): Plugin[] {
  const own = manifests.filter(({ format }) => format === claudePlugins);
  const marketplaces = own.filter(({ role }) => role === 'marketplace');
  const byFolder = new Map(own.filter(({ role }) => role === 'plugin').map((each) => [each.folder, each]));
  const listed = marketplaces.flatMap((marketplace) => {
    const isRefused = marketplace.document.faults.length > 0 || marketplaceFaults(marketplace).some(losesAll);
    return offeredIn(marketplace).flatMap((entry): Plugin[] => {
      const folder = sourceFolderOf(workspace, marketplace, entry);
      if (folder === undefined || !opened.some((path) => isInside(path, folder) || isInside(folder, path)))
        return [];
      const isAtRoot = folder === marketplace.folder;
      const plugin = read(workspace, { folder, manifest: byFolder.get(folder), entry, isAtRoot });
      const fails = isRefused || entryFaults(workspace, marketplace, entry).some(losesAll);
      return [fails ? { ...plugin, failure: 'invalid-plugin' } : plugin];
    });
  });

  const listedFolders = new Set(listed.map(({ folder }) => folder));
  // An entry with a remote source may well point back at this repository.
  const omits = (marketplace: PluginManifest, { folder, name }: Plugin): boolean =>
    opened.some((path) => isInside(path, marketplace.folder)) &&
    isInside(marketplace.folder, folder) &&
    !folder.includes('/.', marketplace.folder.length) &&
    !offeredIn(marketplace).some(
      (entry) => mentionAt(entry, 'name')?.text === name && !mentionAt(entry, 'source'),
    );
  const alone = [...byFolder.values()]
    .filter(({ folder }) => !listedFolders.has(folder))
    .map((manifest): Plugin => {
      const plugin = read(workspace, { folder: manifest.folder, manifest });
      const isOmitted = marketplaces.some((marketplace) => omits(marketplace, plugin));
      return isOmitted ? { failure: 'not-in-marketplace', ...plugin } : plugin;
    });

  // The manifest is optional. Skills beside commands are a plugin's layout, except in a host's own hidden folder.
  const implied = (manifests.length > 0 ? [] : opened)
    .filter((folder) => !nameOf(folder).startsWith('.'))
    .filter((folder) => workspace.kindOf(childPath(folder, 'skills')) === 'folder')
    .map((folder) => read(workspace, { folder }))
    .filter(({ commands }) => commands.length > 0);
  return [...listed.map(withoutRepeatedCommands), ...alone, ...implied];
}

/** Entries that share a plugin.json share its name, and the host lists a name once. */
function withoutRepeatedCommands(plugin: Plugin, position: number, all: readonly Plugin[]): Plugin {
  const first = all.findIndex(
    ({ name, folder, failure }) => name === plugin.name && folder === plugin.folder && !failure,
  );
  return first >= 0 && first < position ? { ...plugin, commands: [] } : plugin;
}

function read(workspace: Workspace, { folder, manifest, entry, isAtRoot }: Sources): Plugin {
  const own = manifest && declarationOf(manifest);
  const pathsAt = (declaration: Declaration | undefined, key: string): string[] =>
    mentionsAt(declaration, key).flatMap(({ text }) => livePath(workspace, folder, text) ?? []);
  const usual = (key: string): string[] => [livePath(workspace, folder, key) ?? []].flat();
  /** The manifest replaces the usual folder, and the entry adds to either. */
  const filesAt = (key: string): CommandFile[] =>
    [...(has(own, key) ? pathsAt(own, key) : usual(key)), ...pathsAt(entry, key)].flatMap((path) =>
      markdownFilesAt(workspace, path),
    );

  const added = pathsAt(entry, 'skills');
  const isOneSkill = usual('skills').length === 0 && !has(own, 'skills') && !has(entry, 'skills');
  const skillPaths =
    isAtRoot && added.length > 0
      ? added
      : isOneSkill
        ? [folder].filter((path) => holdsSkillFile(workspace, path))
        : [...usual('skills'), ...pathsAt(own, 'skills'), ...added];
  const commands = [
    ...filesAt('commands'),
    ...[own, entry].flatMap((each) => namedCommands(workspace, folder, each)),
  ];
  // Among commands, a folder with a SKILL.md is one skill.
  const amongCommands = commands
    .filter(({ file, name }) => nameOf(file) === SKILL_FILE && name.includes(':'))
    .map(({ file, name }) => ({ folder: parentOf(file), name: name.slice(0, name.lastIndexOf(':')) }));
  const isCommand = ({ file, name }: CommandFile, position: number): boolean =>
    !amongCommands.some((skill) => isInside(skill.folder, file)) &&
    commands.findIndex((other) => other.name === name) === position;
  return {
    format: claudePlugins,
    name: (mentionAt(own, 'name') ?? mentionAt(entry, 'name'))?.text ?? nameOf(folder),
    folder,
    version: mentionAt(own, 'version') ?? mentionAt(entry, 'version'),
    isDeclared: manifest !== undefined || entry !== undefined,
    ...(manifest && isBroken(workspace, manifest) && { failure: 'invalid-plugin' }),
    skills: [...skillPaths.flatMap((path) => skillsAt(workspace, path)), ...amongCommands],
    commands: commands.filter(isCommand),
    agents: filesAt('agents'),
    configs: Object.entries(CONFIGS)
      .flatMap(([key, path]) => [...usual(path), ...pathsAt(own, key), ...pathsAt(entry, key)])
      .filter((path) => path.endsWith('.json')),
  };
}

/** A folder with a SKILL.md is one skill, and its subfolders are not searched. */
function skillsAt(workspace: Workspace, path: string): SkillFolder[] {
  if (holdsSkillFile(workspace, path)) return [{ folder: path }];
  return subfoldersOf(workspace, path).map((folder) => ({ folder, name: plainName(nameOf(folder)) }));
}

export function plainName(name: string): string {
  return name.replace(/[^\w-]/g, '-');
}

/** The form `"commands": { NAME: { "source" or "content", "description" } }`. */
function namedCommands(
  workspace: Workspace,
  folder: string,
  declaration: Declaration | undefined,
): CommandFile[] {
  if (!declaration) return [];
  const commands = childOf(declaration, 'commands');
  return entriesOf(commands.node).flatMap(({ key: name }): CommandFile[] => {
    const [source, content, description] = ['source', 'content', 'description'].map(
      (key) => mentionAt(childOf(commands, name), key)?.text,
    );
    const file = source === undefined ? declaration.source.path : livePath(workspace, folder, source);
    return file && (source ?? content) ? [{ name, file, content, description }] : [];
  });
}
