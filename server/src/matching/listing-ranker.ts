import type { HostId } from '../hosts/ids';
import type { CatalogEntry } from '../hosts/profile';
import type { Card } from './card';
import { Ranker } from './ranker';
import type { Skill } from '../skill/skill';
import { catalogOf, type Catalog } from '../catalog/catalog';
import type { Registry, SkillIndex } from '../project/registry';
import { wholeCardOf } from './rivals';

/** Ranks by what the host shows its model. Ask again after a change: only what changed is read anew. */
export function rankerFor(registry: Registry, host: HostId): Ranker<Skill> {
  return registry.index(listingRankers).following(catalogOf(registry, host));
}

/** For what-if questions: ranks just these entries of a host's listing. */
function cardOf(host: HostId, { name, listed, description, skill }: CatalogEntry): Card {
  return host === 'custom'
    ? { ...wholeCardOf(skill), name, description }
    : { name, description: listed, location: skill.file };
}

function listingRankers(): ListingRankers {
  return new ListingRankers();
}

interface Listing {
  readonly ranker: Ranker<Skill>;
  readonly entries: Map<Skill, CatalogEntry>;
  catalog?: Catalog;
}

/** Follows catalogs rather than skills, as one edit can move a budget's cut in other skills' text. */
class ListingRankers implements SkillIndex {
  private readonly listings = new Map<HostId, Listing>();

  add(): void {}

  remove(skill: Skill): void {
    for (const listing of this.listings.values()) drop(listing, skill);
  }

  following(catalog: Catalog): Ranker<Skill> {
    const listing: Listing = this.listings.get(catalog.host) ?? { ranker: new Ranker(), entries: new Map() };
    this.listings.set(catalog.host, listing);
    if (listing.catalog !== catalog) follow(listing, catalog);
    return listing.ranker;
  }
}

function follow(listing: Listing, catalog: Catalog): void {
  for (const entry of catalog.entries) {
    if (listing.entries.get(entry.skill)?.listed === entry.listed) continue;
    drop(listing, entry.skill);
    listing.entries.set(entry.skill, entry);
    listing.ranker.add(entry.skill, cardOf(catalog.host, entry));
  }
  if (listing.entries.size > catalog.entries.length) {
    const listed = new Set(catalog.entries.map(({ skill }) => skill));
    for (const skill of listing.entries.keys()) if (!listed.has(skill)) drop(listing, skill);
  }
  listing.catalog = catalog;
}

function drop({ entries, ranker }: Listing, skill: Skill): void {
  if (entries.delete(skill)) ranker.remove(skill);
}
