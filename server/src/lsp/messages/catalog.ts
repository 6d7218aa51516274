import type { HostId } from '../../hosts/ids';
import type { CatalogView } from '../../catalog/view';
import { request } from './message';

export type { DroppedSkill, ListedSkill } from '../../catalog/view';

/** What is left out is chosen to suit the skill at `nearUri`, or else the workspace. */
export interface CatalogChoice {
  readonly host?: HostId;
  readonly folderUri?: string;
  readonly contextTokens?: number;
  readonly nearUri?: string;
}

/** Each `file` in it is a URI. */
export interface ShownCatalog extends CatalogView {
  readonly folderUri: string;
  readonly contextTokens: number;
  readonly hosts: readonly { readonly id: HostId; readonly label: string }[];
  readonly folders: readonly { readonly uri: string; readonly label: string }[];
}

/** Null when the workspace has no skills. */
export const showCatalog = request<CatalogChoice, ShownCatalog | null>('showCatalog');
