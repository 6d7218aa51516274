import * as l10n from '@vscode/l10n';
import { resolveWithin } from '../../base/confined';
import { childPath, joinPath } from '../../base/paths';
import type { Location, SourceFile } from '../../base/source';
import type { Workspace } from '../../base/workspace';
import { nameOfType, typeOf, type ValueSpec } from '../../formats/keys';
import { asList, entryOf, itemsOf, stringOf, type DataNode } from '../../formats/node';
import { narrow } from '../mention';
import { SKILL_FILE } from '../read';
import type { Mention } from '../skill';
import type { ManifestFault, PluginManifest } from './plugin';

// What the formats share in reading and checking a manifest.

/** A map in a manifest: the whole file, or one entry of a marketplace. */
export interface Declaration {
  readonly source: SourceFile;
  readonly node: DataNode | undefined;
}

export function declarationOf({ document: { source, root } }: PluginManifest): Declaration {
  return { source, node: root };
}

export function childOf({ source, node }: Declaration, key: string): Declaration {
  return { source, node: entryOf(node, key)?.value };
}

export function offeredIn(marketplace: PluginManifest): Declaration[] {
  const { source, node } = childOf(declarationOf(marketplace), 'plugins');
  return itemsOf(node).map((item) => ({ source, node: item }));
}

/** The key's text, or each text in its list. */
export function mentionsAt(declaration: Declaration | undefined, key: string): Mention[] {
  if (!declaration) return [];
  const { source, node } = childOf(declaration, key);
  return asList(node).flatMap((item) => {
    const text = stringOf(item);
    return text === undefined ? [] : { source, text, span: narrow(source, item.span, text || '""') };
  });
}

export function mentionAt(declaration: Declaration | undefined, key: string): Mention | undefined {
  return mentionsAt(declaration, key)[0];
}

export function has(declaration: Declaration | undefined, key: string): boolean {
  return entryOf(declaration?.node, key) !== undefined;
}

/** Undefined unless it leads to something inside the folder. Hosts do not take a backslash for a slash. */
export function livePath(workspace: Workspace, folder: string, written: string): string | undefined {
  const path = written.includes('\\') ? undefined : resolveWithin(workspace, folder, folder, written);
  return path !== undefined && workspace.kindOf(path) ? path : undefined;
}

export function startsWithDot({ text }: Mention): boolean {
  return text === '.' || text.startsWith('./');
}

export function subfoldersOf(workspace: Workspace, folder: string): string[] {
  return workspace
    .list(folder)
    .filter(({ kind }) => kind === 'folder')
    .map(({ name }) => childPath(folder, name));
}

export function holdsSkillFile(workspace: Workspace, folder: string): boolean {
  return workspace.kindOf(childPath(folder, SKILL_FILE)) === 'file';
}

export function isBroken(workspace: Workspace, manifest: PluginManifest): boolean {
  return manifest.document.faults.length > 0 || manifest.format.faultsIn(workspace, manifest).some(losesAll);
}

export function losesAll({ loses }: ManifestFault): boolean {
  return loses === 'all';
}

/** Missing keys and values of the wrong type. A host loads the plugin in spite of those under `tolerated` keys. */
export function shapeFaults(
  { source, node }: Declaration,
  spec: ValueSpec,
  tolerated: readonly string[] = [],
): ManifestFault[] {
  if (!node) return [];
  const fault = (span: Location['span'], wrong: string, remedy: string): ManifestFault[] => [
    { source, span, kind: 'value', wrong, remedy, loses: 'all' },
  ];
  const type = typeOf(node);
  if (!type || !spec.types.includes(type)) {
    const wrong = l10n.t('This must be {0}.', spec.types.map((each) => nameOfType(each)).join(' / '));
    return fault(node.span, wrong, l10n.t('Correct the value, or remove it.'));
  }
  const { item, keys = [] } = spec;
  if (node.kind === 'list')
    return item ? node.items.flatMap((one) => shapeFaults({ source, node: one }, item)) : [];
  return (node.kind === 'map' ? keys : []).flatMap((key) => {
    const value = entryOf(node, key.name)?.value;
    const brace = { start: node.span.start, end: node.span.start + 1 };
    const faults =
      !value && key.isRequired
        ? fault(brace, l10n.t('The key "{0}" is missing.', key.name), l10n.t('Add it.'))
        : shapeFaults({ source, node: value }, key);
    return tolerated.includes(key.name) ? faults.map((each) => ({ ...each, loses: undefined })) : faults;
  });
}

export function nameFaults(declaration: Declaration, allowed: RegExp): ManifestFault[] {
  const name = mentionAt(declaration, 'name');
  if (!name || allowed.test(name.text)) return [];
  const wrong = l10n.t('"{0}" is not allowed as a name.', name.text);
  const remedy = l10n.t('Use letters, digits and hyphens.');
  const replacement = name.text
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-');
  return [{ ...name, kind: 'value', wrong, remedy, loses: 'all', replacement }];
}

export function dotFault(path: Mention, loses: ManifestFault['loses']): ManifestFault {
  return {
    ...path,
    kind: 'path',
    wrong: l10n.t('The path "{0}" does not start with ./ as it must.', path.text),
    remedy: l10n.t('Write it from the folder that the manifest describes, starting with ./'),
    loses,
    replacement: /^[\w-]|^\.\w/.test(path.text) ? `./${path.text}` : undefined,
  };
}

/** For a path that leads nowhere, or out of the folder. */
export function deadPathFaults(workspace: Workspace, folder: string, path: Mention): ManifestFault[] {
  if (livePath(workspace, folder, path.text)) return [];
  const isOutside = !path.text.includes('\\') && workspace.kindOf(joinPath(folder, path.text)) !== undefined;
  const wrong = isOutside
    ? l10n.t('"{0}" lies outside the folder that is installed.', path.text)
    : l10n.t('There is no "{0}".', path.text);
  const remedy = /[*\\]/.test(path.text)
    ? l10n.t('Name each path in full, with forward slashes: patterns are not expanded.')
    : l10n.t('Correct the path, or remove it.');
  return [{ ...path, kind: 'path', wrong, remedy, loses: 'part' }];
}
