import { hostFolderOf } from '../hosts/folders';
import type { HostId } from '../hosts/ids';
import type { Absent, Loaded, Loading } from '../hosts/loading';
import type { Budget, Entry } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import { nameOf, relativePath } from '../workspace/paths';
import { standingOf } from './placement';
import type { Registry } from './registry';

/** What one host tells its model about some skills. */
export interface Catalog {
  readonly host: HostId;
  /** The skills that the model is told of, in the host's order. */
  readonly entries: readonly Entry[];
  /** Dropped, not found, or hidden from the model. */
  readonly absent: readonly { readonly skill: Skill; readonly loading: Absent }[];
  readonly shadowed: readonly Shadowed[];
  /** Undefined for a host that lists everything. */
  readonly budget: Budget | undefined;
  /** Those that the budget costs their description, or their place in `entries`. */
  readonly losers: readonly Entry[];
}

export interface Shadowed {
  readonly skill: Skill;
  readonly name: string;
  readonly winner: Skill;
}

/** Some skills as one host reads them, kept in name order so that an edit costs no more than its own skill. */
export class Roster {
  private readonly loadings = new Map<Skill, Loading>();
  private readonly absent = new Map<Skill, Absent>();
  private readonly sorted: Entry[];
  private latest: { readonly contextTokens: number; readonly catalog: Catalog } | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly host: HostId,
    skills: Iterable<Skill>,
    private readonly judge = (skill: Skill): Loading => standingOf(registry, skill, host),
  ) {
    this.sorted = [...skills].flatMap((skill) => this.admit(skill) ?? []).sort(inNameOrder);
  }

  add(skill: Skill): void {
    if (this.loadings.has(skill)) return;
    const entry = this.admit(skill);
    if (entry) this.sorted.splice(this.positionOf(entry), 0, entry);
    this.latest = undefined;
  }

  remove(skill: Skill): void {
    const loading = this.loadings.get(skill);
    if (!loading) return;
    if (loading.status === 'loaded') this.sorted.splice(this.positionOf(this.entryOf(skill, loading)), 1);
    this.loadings.delete(skill);
    this.absent.delete(skill);
    this.latest = undefined;
  }

  /** The same object until a skill comes or goes. */
  catalog(contextTokens: number): Catalog {
    if (this.latest?.contextTokens === contextTokens) return this.latest.catalog;
    const { host } = this;
    const { kept, shadowed } = this.settleNames();
    const { entries = kept, budget, losers = [] } = HOSTS[host].fit?.(kept, contextTokens) ?? {};
    const absent = Array.from(this.absent, ([skill, loading]) => ({ skill, loading }));
    absent.sort((a, b) => compare(a.skill.file, b.skill.file));
    this.latest = { contextTokens, catalog: { host, entries, absent, shadowed, budget, losers } };
    return this.latest.catalog;
  }

  private admit(skill: Skill): Entry | undefined {
    const loading = this.judge(skill);
    this.loadings.set(skill, loading);
    if (loading.status === 'loaded') return this.entryOf(skill, loading);
    this.absent.set(skill, loading);
    return undefined;
  }

  private entryOf(skill: Skill, loading: Loaded): Entry {
    let entry = entriesByLoading.get(loading);
    if (!entry) {
      const { name, description, offered, isCut, remainder, alias, fallback } = loading;
      const isUsers = this.registry.rootOf(skill)?.scope === 'user';
      const location = locationOf(skill);
      entry = {
        skill,
        isUsers,
        location,
        name,
        description,
        offered,
        listed: offered,
        isCut,
        remainder,
        alias,
        fallback,
      };
      entriesByLoading.set(loading, entry);
    }
    return entry;
  }

  private positionOf(entry: Entry): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (inNameOrder(this.sorted[middle] ?? entry, entry) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private settleNames(): { kept: Entry[]; shadowed: Shadowed[] } {
    const { sorted } = this;
    const { precedence } = HOSTS[this.host];
    if (precedence === 'both' || precedence === 'unknown') return { kept: [...sorted], shadowed: [] };
    const kept: Entry[] = [];
    const shadowed: Shadowed[] = [];
    let start = 0;
    sorted.forEach((entry, position) => {
      if (sorted[position + 1]?.name === entry.name) return;
      const namesakes = start < position ? sorted.slice(start, position + 1) : undefined;
      const winner = namesakes?.sort((a, b) => this.rankOf(a) - this.rankOf(b)).shift() ?? entry;
      namesakes?.forEach(({ skill, name }) => shadowed.push({ skill, name, winner: winner.skill }));
      kept.push(winner);
      start = position + 1;
    });
    return { kept, shadowed };
  }

  /** The lowest wins: by scope, then by the order of the host's folders. */
  private rankOf({ skill, isUsers }: Entry): number {
    const { precedence, search } = HOSTS[this.host];
    const folders = (isUsers ? search?.userFolders : search?.projectFolders) ?? [];
    const names = this.registry.foldersOf(skill).map((folder) => hostFolderOf(folder)?.name);
    const position = folders.findIndex((folder) => names.includes(folder));
    return (isUsers === (precedence === 'user') ? 0 : 100) + (position < 0 ? folders.length : position);
  }
}

const entriesByLoading = new WeakMap<Loaded, Entry>();

/** Not absolute, as hosts have it: a prompt must be the same on every machine, and keep user names to itself. */
export function locationOf({ file, boundary }: Skill): string {
  const home = hostFolderOf(boundary);
  return home ? relativePath(home.base, file) : file.slice(boundary.length + 1) || nameOf(file);
}

function inNameOrder(a: Entry, b: Entry): number {
  return (
    compare(a.name.toLowerCase(), b.name.toLowerCase()) ||
    compare(a.name, b.name) ||
    compare(a.skill.file, b.skill.file)
  );
}

function compare(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
