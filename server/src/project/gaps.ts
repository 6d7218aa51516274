import * as l10n from '@vscode/l10n';
import { hostFolderOf } from '../hosts/folders';
import { closestTo } from '../formats/closest';
import { entriesOf, itemsOf } from '../formats/node';
import { parseData } from '../formats/parse';
import { isForeignManifest } from '../skill/manifest';
import { isMisspeltSkillFile, MANIFEST_FILE } from '../skill/read';
import type { Skill } from '../skill/skill';
import { readWithin } from '../base/confined';
import { refused } from '../base/disk';
import { describeReadFault } from '../base/faults';
import { childPath, nameOf } from '../base/paths';
import type { SourceFile } from '../base/source';
import type { FolderEntry, Workspace } from '../base/workspace';

/** A file, link or folder that may hold a skill, but that the search could not read. */
export interface Gap {
  readonly source: SourceFile;
  readonly message: string;
  /** The folder that would have been the skill's. */
  readonly folder: string;
  /** Report it only if its neighbours are skills: it could be anything, such as a web app's file. */
  readonly mattersOnlyAmongSkills?: boolean;
}

export function folderGap(folder: string, message: string): Gap {
  return { source: refused(folder, 'closed-folder'), message, folder };
}

/** Whether the folder's name says that it holds skills. */
export function isSkillsFolder(folder: string): boolean {
  return nameOf(folder) === 'skills' || hostFolderOf(folder)?.path === folder;
}

/** The unreadable entries of one folder. `skill` is the skill that was read from it. */
export function gapsIn(
  workspace: Workspace,
  boundary: string,
  folder: string,
  entries: readonly FolderEntry[],
  skill: Skill | undefined,
): Gap[] {
  if (entries.length === 0 && workspace.isClosed?.(folder))
    return [folderGap(folder, describeReadFault('closed-folder'))];
  return entries.flatMap(({ name, kind, isBroken }): Gap[] => {
    if (kind !== 'file') return [];
    const path = childPath(folder, name);
    const isManifest = name === MANIFEST_FILE && !skill?.manifest;
    const isMarkdown = !skill && isMisspeltSkillFile(name);
    const isLoose = !skill && name.endsWith('.md') && hostFolderOf(folder)?.path === folder;
    // Nothing tells what a broken link led to, but folders seldom have an extension.
    const mayBeFolder = isBroken && !name.includes('.', 1) && !skill;
    if (!isManifest && !isMarkdown && !isLoose && !mayBeFolder) return [];
    const source = readWithin(workspace, boundary, folder, path);
    const message = source && (isManifest ? manifestFault(source) : textlessFault(source));
    if (!message) return [];
    const isSure = skill ?? [path, childPath(path, 'skills')].some((one) => hostFolderOf(one)?.path === one);
    return [
      {
        source,
        message,
        folder: isManifest || isMarkdown ? folder : path,
        mattersOnlyAmongSkills: !isSure && name !== 'skills',
      },
    ];
  });
}

/** A file in another encoding is still recognised by its text. */
function textlessFault({ fault, text }: SourceFile): string | undefined {
  return fault && text === '' ? describeReadFault(fault) : undefined;
}

function manifestFault(source: SourceFile): string | undefined {
  const document = parseData(source);
  const { root, faults } = document;
  // A longer list is an index of some kind.
  if (isForeignManifest(document) || itemsOf(root).length > 1) return undefined;
  if (source.fault) return describeReadFault(source.fault);
  if (faults.length > 0 || root?.kind !== 'map')
    return l10n.t(
      'This manifest is not a complete JSON object, so no skill was read from it. Restore it, or remove it.',
    );
  const keys = entriesOf(root).map(({ key }) => key);
  const isNamed = keys.includes('id') || keys.includes('name');
  return keys.length === 0 || (!isNamed && closestTo('description', keys))
    ? l10n.t('This manifest has no "id", so no skill was read from it. Add one.')
    : undefined;
}
