import * as l10n from '@vscode/l10n';
import { HOST_IDS, type HostId } from '../../hosts/ids';
import { HOSTS } from '../../hosts/profiles';
import { viewOf } from '../../catalog/view';
import { catalogOfFolders, kindOfFolder } from '../../catalog/folder-catalog';
import { installationOf, installationsOf } from '../../catalog/installations';
import { isUsersOwn } from '../../catalog/placement';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import { isInside, parentOf, relativePath } from '../../base/paths';
import { pathOf, uriOf } from '../convert';
import { showCatalog, type CatalogChoice, type ShownCatalog } from '../protocol';
import type { Feature } from '../session';

export const catalog: Feature = {
  register(session) {
    session.answer(showCatalog, (choice) => show(session.registry, choice));
  },
};

function show(registry: Registry, choice: CatalogChoice): ShownCatalog | null {
  const isUsers = (skill: Skill): boolean => isUsersOwn(registry, skill);
  const near =
    (choice.nearUri ? registry.ownerOf(pathOf(choice.nearUri)) : undefined) ??
    registry.skills.find((skill) => !isUsers(skill)) ??
    registry.skills[0];
  if (!near) return null;
  const roots = registry.roots.filter((root) => root.scope === 'project').map((root) => root.path);
  const folders = [...new Set([...roots, ...installationsOf(registry).map(({ folder }) => folder)])].sort();
  const folder =
    folders.find((path) => uriOf(path) === choice.folderUri) ?? installationOf(registry, near).folder;
  const host = choice.host ?? likelyHost(registry, near);
  const contextTokens = choice.contextTokens ?? registry.configOf(near).limits.contextTokens;
  const skills = registry.skills.filter(
    (skill) => isUsers(skill) || registry.foldersOf(skill).some((path) => isInside(folder, path)),
  );
  const view = viewOf(catalogOfFolders(registry, host, [folder], { skills, contextTokens }));
  const withUri = <Item extends { file: string }>(item: Item): Item => ({ ...item, file: uriOf(item.file) });
  return {
    ...view,
    notes: [...view.notes, ...folderNotes(registry, host, folder)],
    skills: view.skills.map(withUri),
    dropped: view.dropped.map(withUri),
    folderUri: uriOf(folder),
    contextTokens,
    hosts: HOST_IDS.map((id) => ({ id, label: HOSTS[id].label })),
    folders: folders.map((path) => {
      const root = roots.find((candidate) => isInside(candidate, path));
      return { uri: uriOf(path), label: root ? relativePath(parentOf(root), path) : path };
    }),
  };
}

function likelyHost(registry: Registry, skill: Skill): HostId {
  return registry.targetsOf(skill).find((host) => host !== 'spec') ?? 'spec';
}

function folderNotes(registry: Registry, host: HostId, folder: string): string[] {
  const [skillsFolder] = HOSTS[host].search?.projectFolders ?? [];
  if (!skillsFolder || kindOfFolder(registry, folder) === 'project') return [];
  return [l10n.t('Shown as if these skills were installed in {0}.', skillsFolder)];
}
