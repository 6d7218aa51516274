import type { CatalogChoice, ShownCatalog } from '../../../server/src/lsp/protocol';

export type ToPage = { readonly catalog: ShownCatalog | null } | { readonly error: string };

export type FromPage = { readonly choose: CatalogChoice } | { readonly open: string };
