import type { HostId } from '../hosts/ids';
import { derived } from '../base/derived';
import type { CatalogEntry } from '../hosts/profile';
import type { Card } from './card';
import { Ranker } from './ranker';
import type { Skill } from '../skill/skill';
import { catalogOf, type Catalog } from '../catalog/catalog';
import type { Registry } from '../project/registry';
import { wholeCardOf } from './rivals';

/** Ranks by what the host shows its model. Ask again after a change: only what changed is read anew. */
export function rankerFor(registry: Registry, host: HostId): Ranker<Skill> {
  return listingIndexOf(registry, host).update(catalogOf(registry, host));
}

function cardOf(host: HostId, { name, listed, description, skill }: CatalogEntry): Card {
  return host === 'custom'
    ? { ...wholeCardOf(skill), name, description }
    : { name, description: listed, location: skill.file };
}

const listingIndexOf = derived<[Registry, HostId], ListingIndex>(() => new ListingIndex());

/** An index over a catalog rather than over skills, as one edit can move the budget's cut in other skills' text. */
class ListingIndex {
  private readonly ranker = new Ranker<Skill>();
  private readonly listed = new Map<Skill, string>();
  private catalog: Catalog | undefined;

  update(catalog: Catalog): Ranker<Skill> {
    const { ranker, listed } = this;
    if (catalog === this.catalog) return ranker;
    this.catalog = catalog;
    for (const entry of catalog.entries) {
      if (listed.get(entry.skill) === entry.listed) continue;
      listed.set(entry.skill, entry.listed);
      ranker.add(entry.skill, cardOf(catalog.host, entry));
    }
    const present = new Set(catalog.entries.map(({ skill }) => skill));
    for (const skill of listed.keys()) {
      if (present.has(skill)) continue;
      listed.delete(skill);
      ranker.remove(skill);
    }
    return ranker;
  }
}
