import type { HostLabel } from '../../api/catalog';
import type { CatalogView, HostId } from '../../api/types';
import { request } from './message';

export type { DroppedSkill, ListedSkill } from '../../api/types';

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
  readonly hosts: readonly HostLabel[];
  readonly folders: readonly { readonly uri: string; readonly label: string }[];
}

/** Null when the workspace has no skills. */
export const showCatalog = request<CatalogChoice, ShownCatalog | null>('showCatalog');
