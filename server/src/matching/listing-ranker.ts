import type { HostId } from '../hosts/ids';
import { skillIndex, type SkillIndex } from '../project/derived';
import { shortNameOf } from '../hosts/load-status';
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

function cardOf(host: HostId, entry: CatalogEntry): Card {
  const { listed, description, skill } = entry;
  const name = shortNameOf(entry);
  return host === 'custom'
    ? { ...wholeCardOf(skill), name, description }
    : { name, description: listed, location: skill.file };
}

const listingIndexOf = skillIndex<[HostId], ListingIndex>(() => new ListingIndex());

/** Adds skills from the catalog, as one edit can move the budget's cut in other skills' text. */
class ListingIndex implements SkillIndex {
  private readonly ranker = new Ranker<Skill>();
  private readonly listed = new Map<Skill, string>();
  private catalog: Catalog | undefined;

  add(): void {}

  remove(skill: Skill): void {
    if (this.listed.delete(skill)) this.ranker.remove(skill);
  }

  update(catalog: Catalog): Ranker<Skill> {
    const { ranker, listed } = this;
    if (catalog === this.catalog) return ranker;
    this.catalog = catalog;
    for (const entry of catalog.entries) {
      if (listed.get(entry.skill) === entry.listed) continue;
      listed.set(entry.skill, entry.listed);
      ranker.add(entry.skill, cardOf(catalog.host, entry));
    }
    if (listed.size === catalog.entries.length) return ranker;
    const present = new Set(catalog.entries.map(({ skill }) => skill));
    for (const skill of listed.keys()) if (!present.has(skill)) this.remove(skill);
    return ranker;
  }
}
