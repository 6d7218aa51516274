import * as l10n from '@vscode/l10n';
import { childPath, parentOf } from '../../base/paths';
import type { Workspace } from '../../base/workspace';
import { namesOf } from '../../formats/keys';
import { entriesOf } from '../../formats/node';
import { parseData } from '../../formats/parse';
import type { Mention } from '../skill';
import { CLAUDE_ENTRY, CLAUDE_MARKETPLACE, CLAUDE_PLUGIN, COMPONENTS, DETAILS } from './keys';
import {
  childOf,
  deadPathFaults,
  declarationOf,
  dotFault,
  offeredIn,
  has,
  livePath,
  nameFaults,
  shapeFaults,
  startsWithDot,
  mentionAt,
  mentionsAt,
  type Declaration,
} from './manifest';
import type { ManifestFault, PluginManifest } from './plugin';

export const CLAUDE_MANIFEST = '.claude-plugin/plugin.json';
const NAME = /^[^\s:]+$/;

export function claudeFaults(workspace: Workspace, manifest: PluginManifest): ManifestFault[] {
  if (manifest.role === 'marketplace') {
    const entries = offeredIn(manifest).flatMap((entry) => entryFaults(workspace, manifest, entry));
    return [...marketplaceFaults(manifest), ...entries];
  }
  const own = declarationOf(manifest);
  return [
    ...shapeFaults(own, CLAUDE_PLUGIN, namesOf(DETAILS)),
    ...nameFaults(own, NAME),
    ...componentFaults(workspace, manifest.folder, own),
  ];
}

/** Those that keep the marketplace from being added. A faulty entry fails alone. */
export function marketplaceFaults(marketplace: PluginManifest): ManifestFault[] {
  const own = declarationOf(marketplace);
  return [...shapeFaults(own, CLAUDE_MARKETPLACE, ['description', 'metadata']), ...nameFaults(own, NAME)];
}

/** The folder of a local plugin, even if the way in which the entry writes it is refused. */
export function sourceFolderOf(
  workspace: Workspace,
  marketplace: PluginManifest,
  entry: Declaration,
): string | undefined {
  const source = sourceOf(marketplace, entry);
  return source && livePath(workspace, marketplace.folder, source.text);
}

function sourceOf(marketplace: PluginManifest, entry: Declaration): Mention | undefined {
  const source = mentionAt(entry, 'source');
  const root = mentionAt(childOf(declarationOf(marketplace), 'metadata'), 'pluginRoot');
  if (!source || !root || !/^[^./][^/]*$/.test(source.text)) return source;
  return { ...source, text: `./${root.text.replace(/^\.\/|\/$/g, '')}/${source.text}` };
}

export function entryFaults(
  workspace: Workspace,
  marketplace: PluginManifest,
  entry: Declaration,
): ManifestFault[] {
  const faults = [...shapeFaults(entry, CLAUDE_ENTRY), ...nameFaults(entry, NAME)];
  const name = mentionAt(entry, 'name');
  const first = name && offeredIn(marketplace).find((other) => mentionAt(other, 'name')?.text === name.text);
  if (name && first?.node !== entry.node) {
    const wrong = l10n.t('An earlier entry is also named "{0}".', name.text);
    faults.push({
      ...name,
      kind: 'value',
      wrong,
      remedy: l10n.t('Rename or remove one of them.'),
      loses: 'all',
    });
  }
  const source = sourceOf(marketplace, entry);
  if (!source) return faults;
  const refused = pathFaults(workspace, marketplace.folder, source);
  faults.push(...refused.map((fault): ManifestFault => ({ ...fault, loses: 'all' })));
  const folder = sourceFolderOf(workspace, marketplace, entry);
  if (folder === undefined) return faults;
  const manifest = workspace.read(childPath(folder, CLAUDE_MANIFEST));
  return [
    ...faults,
    ...componentFaults(workspace, folder, entry),
    ...(manifest ? conflicts(entry, { source: manifest, node: parseData(manifest).root }) : []),
  ];
}

function conflicts(entry: Declaration, manifest: Declaration): ManifestFault[] {
  const faults: ManifestFault[] = [];
  const component = namesOf(COMPONENTS).find((key) => has(entry, key) && !key.endsWith('Servers'));
  const strict = childOf(entry, 'strict').node;
  if (component && strict?.kind === 'scalar' && strict.value === false) {
    faults.push({
      source: entry.source,
      span: strict.span,
      kind: 'value',
      wrong: l10n.t(
        'The plugin has a plugin.json, so an entry that is not strict cannot set "{0}".',
        component,
      ),
      remedy: l10n.t('Remove "strict", or move that key to plugin.json.'),
      loses: 'all',
    });
  }
  const [listed, own] = [mentionAt(entry, 'version'), mentionAt(manifest, 'version')];
  if (listed && own && listed.text !== own.text) {
    faults.push({
      ...listed,
      kind: 'version',
      wrong: l10n.t(
        'This says {0}, but plugin.json says {1}, and that is what users get.',
        listed.text,
        own.text,
      ),
      remedy: l10n.t('Make the two agree, or keep the version in plugin.json alone.'),
      replacement: own.text,
    });
  }
  return faults;
}

function componentFaults(workspace: Workspace, folder: string, declaration: Declaration): ManifestFault[] {
  const commands = childOf(declaration, 'commands');
  const sources = entriesOf(commands.node).flatMap(({ key }) => mentionsAt(childOf(commands, key), 'source'));
  return [
    ...namesOf(COMPONENTS).flatMap((key) =>
      mentionsAt(declaration, key)
        // A bundle of MCP servers may be downloaded.
        .filter(({ text }) => key !== 'mcpServers' || !/^https?:/.test(text))
        .flatMap((path) => kindFault(workspace, folder, key, path) ?? pathFaults(workspace, folder, path)),
    ),
    ...sources.flatMap((path) => pathFaults(workspace, folder, path)),
  ];
}

function kindFault(
  workspace: Workspace,
  folder: string,
  key: string,
  path: Mention,
): ManifestFault | undefined {
  if (!startsWithDot(path)) return undefined;
  const ending = { agents: '.md', hooks: '.json', lspServers: '.json' }[key];
  if (ending && !path.text.endsWith(ending)) {
    const wrong = l10n.t('Each path under "{0}" must name a file that ends in {1}.', key, ending);
    return {
      ...path,
      kind: 'path',
      wrong,
      remedy: l10n.t('List the files, or remove the key.'),
      loses: 'all',
    };
  }
  const target = key === 'skills' && livePath(workspace, folder, path.text);
  if (!target || workspace.kindOf(target) !== 'file') return undefined;
  // Whatever a plugin.json lists, the skills directly inside `skills/` are loaded too.
  const isLoadedAnyway =
    path.source.path.endsWith('/plugin.json') && parentOf(parentOf(target)) === `${folder}/skills`;
  return {
    ...path,
    kind: 'path',
    wrong: l10n.t('"{0}" is a file.', path.text),
    remedy: l10n.t("Name the skill's folder."),
    loses: isLoadedAnyway ? undefined : 'part',
    replacement: parentOf(path.text),
  };
}

function pathFaults(workspace: Workspace, folder: string, path: Mention): ManifestFault[] {
  if (!startsWithDot(path)) return [dotFault(path, 'all')];
  const dead = deadPathFaults(workspace, folder, path);
  if (dead.length > 0 || !path.text.split('/').includes('..')) return dead;
  const wrong = l10n.t('The path "{0}" goes through "..".', path.text);
  return [{ ...path, kind: 'path', wrong, remedy: l10n.t('Write the direct path.') }];
}
