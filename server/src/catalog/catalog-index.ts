import { SizedEntry, fit, type BudgetResult } from '../hosts/budgets';
import { hostFolderOf } from '../hosts/folders';
import type { HostId } from '../hosts/ids';
import type { Absent, Loaded, LoadStatus } from '../hosts/load-status';
import type { CatalogEntry } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import { byFile, compareText } from '../base/order';
import { nameOf, relativePath } from '../base/paths';
import { isUsersOwn } from './placement';
import { shipmentOf } from '../project/plugins';
import type { Registry } from '../project/registry';

/** What one host tells its model about some skills. */
export interface Catalog extends BudgetResult {
  readonly host: HostId;
  /** Dropped, not found, or hidden from the model. */
  readonly absent: readonly { readonly skill: Skill; readonly loading: Absent }[];
  readonly shadowed: readonly Shadowed[];
  /** Set where it joins the listings of several plugins. `budget` is then that of the fullest. */
  readonly listingCount?: number;
}

export interface Shadowed {
  readonly skill: Skill;
  readonly name: string;
  readonly winner: Skill;
}

/** Some skills as one host reads them, kept in name order so that an edit costs no more than its own skill. */
export class CatalogIndex {
  private readonly sized = new Map<Skill, SizedEntry>();
  private readonly absent = new Map<Skill, Absent>();
  private readonly sorted: SizedEntry[];
  /** How many in `sorted` have the name of the one before. */
  private repeatedNames: number;
  private latest: { readonly contextTokens: number; readonly catalog: Catalog } | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly host: HostId,
    skills: Iterable<Skill>,
    private readonly judge: (skill: Skill) => LoadStatus,
  ) {
    for (const skill of skills) this.admit(skill);
    this.sorted = [...this.sized.values()].sort(inNameOrder);
    this.repeatedNames = this.sorted.filter((item, position) => this.hasNameAt(position - 1, item)).length;
  }

  add(skill: Skill): void {
    if (this.sized.has(skill) || this.absent.has(skill)) return;
    this.latest = undefined;
    const item = this.admit(skill);
    if (!item) return;
    const position = this.positionOf(item);
    this.sorted.splice(position, 0, item);
    if (this.hasNameAt(position - 1, item) || this.hasNameAt(position + 1, item)) this.repeatedNames++;
  }

  remove(skill: Skill): void {
    const item = this.sized.get(skill);
    if (this.sized.delete(skill) || this.absent.delete(skill)) this.latest = undefined;
    if (!item) return;
    const position = this.positionOf(item);
    if (this.hasNameAt(position - 1, item) || this.hasNameAt(position + 1, item)) this.repeatedNames--;
    this.sorted.splice(position, 1);
  }

  /** The same object until a skill comes or goes. */
  catalog(contextTokens: number): Catalog {
    if (this.latest?.contextTokens === contextTokens) return this.latest.catalog;
    const { host } = this;
    const { kept, shadowed } = this.settleNames();
    const absent = Array.from(this.absent, ([skill, loading]) => ({ skill, loading }));
    absent.sort((a, b) => byFile(a.skill, b.skill));
    const catalog = { host, absent, shadowed, ...fit(kept, HOSTS[host].fit, contextTokens) };
    this.latest = { contextTokens, catalog };
    return catalog;
  }

  private admit(skill: Skill): SizedEntry | undefined {
    const loading = this.judge(skill);
    if (loading.status !== 'loaded') {
      this.absent.set(skill, loading);
      return undefined;
    }
    const item = new SizedEntry(this.entryOf(skill, loading), HOSTS[this.host].fit);
    this.sized.set(skill, item);
    return item;
  }

  private entryOf(
    skill: Skill,
    { name, description, offered, remainder, alias, prefix, fallback }: Loaded,
  ): CatalogEntry {
    return {
      skill,
      isUsers: isUsersOwn(this.registry, skill),
      location: locationOf(skill),
      name,
      description,
      offered,
      listed: offered,
      remainder,
      alias,
      prefix,
      fallback,
      loss: undefined,
    };
  }

  private hasNameAt(position: number, { entry }: SizedEntry): boolean {
    return position >= 0 && this.sorted[position]?.entry.name === entry.name;
  }

  private positionOf(item: SizedEntry): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (inNameOrder(this.sorted[middle] ?? item, item) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private settleNames(): { kept: readonly SizedEntry[]; shadowed: Shadowed[] } {
    const { sorted } = this;
    const { precedence } = HOSTS[this.host];
    if (this.repeatedNames === 0 || precedence === 'both' || precedence === 'unknown')
      return { kept: sorted, shadowed: [] };
    const kept: SizedEntry[] = [];
    const shadowed: Shadowed[] = [];
    let start = 0;
    sorted.forEach((item, position) => {
      if (this.hasNameAt(position + 1, item)) return;
      const namesakes = start < position ? sorted.slice(start, position + 1) : undefined;
      const winner = namesakes?.sort((a, b) => this.rankOf(a.entry) - this.rankOf(b.entry)).shift() ?? item;
      namesakes?.forEach(({ entry: { skill, name } }) =>
        shadowed.push({ skill, name, winner: winner.entry.skill }),
      );
      kept.push(winner);
      start = position + 1;
    });
    return { kept, shadowed };
  }

  /** The lowest wins: in a plugin by its own order, and elsewhere by scope, then by the order of the host's folders. */
  private rankOf({ skill, isUsers }: CatalogEntry): number {
    const shipment = shipmentOf(this.registry, skill, this.host);
    if (shipment) return shipment.rank;
    const { precedence, search } = HOSTS[this.host];
    const folders = (isUsers ? search?.userFolders : search?.projectFolders) ?? [];
    const names = this.registry.foldersOf(skill).map((folder) => hostFolderOf(folder)?.name ?? 'skills');
    const position = folders.findIndex((folder) => names.includes(folder));
    return (isUsers === (precedence === 'user') ? 0 : 100) + (position < 0 ? folders.length : position);
  }
}

/** Hosts use absolute paths. This one is relative, so prompts are the same on every machine and hold no user name. */
export function locationOf({ file, boundary }: Skill): string {
  const home = hostFolderOf(boundary);
  return home ? relativePath(home.base, file) : file.slice(boundary.length + 1) || nameOf(file);
}

function inNameOrder({ entry: a }: SizedEntry, { entry: b }: SizedEntry): number {
  return (
    compareText(a.name.toLowerCase(), b.name.toLowerCase()) ||
    compareText(a.name, b.name) ||
    byFile(a.skill, b.skill)
  );
}
