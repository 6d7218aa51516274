import { compareText } from '../base/order';
import { groupBy } from '../base/group-by';
import type { HostId } from '../hosts/ids';
import type { LoadStatus } from '../hosts/load-status';
import { shipmentOf } from '../project/plugins';
import type { Registry } from '../project/registry';
import type { Plugin } from '../skill/plugins/plugin';
import type { Skill } from '../skill/skill';
import { CatalogIndex, type Catalog } from './catalog-index';
import { installedStatusOf } from './placement';

/** One listing for each of the host's plugins, which are installed one by one, and one for all other skills. */
export class Listings {
  private readonly indexes = new Map<Plugin | undefined, CatalogIndex>();
  private latest: { readonly contextTokens: number; readonly catalog: Catalog } | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly host: HostId,
    skills: readonly Skill[],
    private readonly judge = (skill: Skill): LoadStatus => installedStatusOf(registry, skill, host),
  ) {
    for (const [plugin, members] of groupBy(skills, (skill) => this.pluginOf(skill)))
      this.create(plugin, members);
  }

  add(skill: Skill): void {
    const plugin = this.pluginOf(skill);
    (this.indexes.get(plugin) ?? this.create(plugin, [])).add(skill);
    this.latest = undefined;
  }

  remove(skill: Skill): void {
    for (const index of this.indexes.values()) index.remove(skill);
    this.latest = undefined;
  }

  /** The same object until a skill comes or goes. */
  catalog(contextTokens: number): Catalog {
    if (this.latest?.contextTokens === contextTokens) return this.latest.catalog;
    if (this.indexes.size === 0) this.create(undefined, []);
    const parts = Array.from(this.indexes, ([plugin, index]) => ({
      plugin,
      ...index.catalog(contextTokens),
    }));
    const [only] = this.indexes.values();
    const catalog = only && parts.length === 1 ? only.catalog(contextTokens) : merged(this.host, parts);
    this.latest = { contextTokens, catalog };
    return catalog;
  }

  private pluginOf(skill: Skill): Plugin | undefined {
    return shipmentOf(this.registry, skill, this.host)?.plugin;
  }

  private create(plugin: Plugin | undefined, members: readonly Skill[]): CatalogIndex {
    const { registry, host, judge } = this;
    const index = new CatalogIndex(registry, host, members, judge);
    this.indexes.set(plugin, index);
    return index;
  }
}

function merged(host: HostId, parts: (Catalog & { plugin: Plugin | undefined })[]): Catalog {
  const keyOf = ({ plugin }: (typeof parts)[number]): string =>
    plugin ? `${plugin.name} ${plugin.folder}` : '';
  parts.sort((a, b) => compareText(keyOf(a), keyOf(b)));
  const budgets = parts.flatMap(({ budget }) => budget ?? []);
  return {
    host,
    entries: parts.flatMap(({ entries }) => entries),
    overflow: parts.flatMap(({ overflow }) => overflow),
    absent: parts.flatMap(({ absent }) => absent),
    shadowed: parts.flatMap(({ shadowed }) => shadowed),
    budget: budgets.sort((a, b) => b.needed - a.needed)[0],
    listingCount: parts.filter(({ entries }) => entries.length > 0).length,
  };
}
