import type { Location } from '../../base/source';
import type { Workspace } from '../../base/workspace';
import type { ValueSpec } from '../../formats/keys';
import type { DataDocument } from '../../formats/node';
import type { Mention } from '../skill';

/** Something that is installed as a whole, as one host reads it. A folder with manifests for two hosts is two plugins. */
export interface Plugin {
  readonly format: PluginFormat;
  readonly name: string;
  /** All that is copied on install. */
  readonly folder: string;
  readonly version: Mention | undefined;
  /** False where the host would take the folder although no manifest of its own says so. */
  readonly isDeclared: boolean;
  /** Why nothing of it reaches a user. */
  readonly failure?: 'invalid-plugin' | 'not-in-marketplace';
  /** Of two with one name, the first wins. */
  readonly skills: readonly SkillFolder[];
  readonly commands: readonly CommandFile[];
  readonly agents: readonly Pick<CommandFile, 'name' | 'file'>[];
  /** The JSON files that declare its hooks and servers. */
  readonly configs?: readonly string[];
}

export interface SkillFolder {
  readonly folder: string;
  /** Undefined where the skill's own `name` counts. */
  readonly name?: string;
  /** Every skill below the folder is shipped. */
  readonly isRecursive?: boolean;
}

export interface CommandFile {
  readonly name: string;
  readonly file: string;
  /** The text of a command that is written in the manifest, which is then its `file`. */
  readonly content?: string;
  /** From the manifest. It wins over the file's. */
  readonly description?: string;
}

/** How a skill or a command comes with a plugin. */
export interface Shipment {
  readonly plugin: Plugin;
  readonly kind: 'skill' | 'command';
  /** Without the plugin's prefix. Undefined where the skill's own `name` counts. */
  readonly name?: string;
  readonly description?: string;
  /** Of two with one name, the lower wins. */
  readonly rank: number;
}

type ManifestRole = 'plugin' | 'marketplace';

export interface PluginManifest {
  readonly format: PluginFormat;
  readonly role: ManifestRole;
  /** The folder that it describes, and that its paths start from. */
  readonly folder: string;
  readonly document: DataDocument;
}

export interface ManifestFault extends Location {
  readonly kind: 'value' | 'path' | 'version';
  /** What is wrong. */
  readonly wrong: string;
  readonly remedy: string;
  /** What the host then fails to load: the whole plugin or marketplace, or only the part that is named. */
  readonly loses?: 'all' | 'part';
  /** The text that was probably meant. */
  readonly replacement?: string;
}

/** Where to look for plugins. */
export interface PluginSearch {
  readonly workspace: Workspace;
  /** Of every format. */
  readonly manifests: readonly PluginManifest[];
  /** The folders that the user opened. */
  readonly opened: readonly string[];
}

/** One host's way to package skills. To add one, list it in `formats.ts` and name it in the host's profile. */
export interface PluginFormat {
  /** Each `path` starts at the folder that the file describes. */
  readonly files: readonly { readonly role: ManifestRole; readonly path: string; readonly spec: ValueSpec }[];
  /** For a manifest that parses. */
  faultsIn(workspace: Workspace, manifest: PluginManifest): ManifestFault[];
  pluginsIn(search: PluginSearch): Plugin[];
}
