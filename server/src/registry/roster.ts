import { Claim, fit, type Fitting } from '../hosts/budgets';
import { hostFolderOf } from '../hosts/folders';
import type { HostId } from '../hosts/ids';
import type { Absent, Loaded, Loading } from '../hosts/loading';
import type { Entry } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import { nameOf, relativePath } from '../workspace/paths';
import { isUsersOwn, standingOf } from './placement';
import type { Registry } from './registry';

/** What one host tells its model about some skills. */
export interface Catalog extends Fitting {
  readonly host: HostId;
  /** Dropped, not found, or hidden from the model. */
  readonly absent: readonly { readonly skill: Skill; readonly loading: Absent }[];
  readonly shadowed: readonly Shadowed[];
}

export interface Shadowed {
  readonly skill: Skill;
  readonly name: string;
  readonly winner: Skill;
}

/** Some skills as one host reads them, kept in name order so that an edit costs no more than its own skill. */
export class Roster {
  private readonly claims = new Map<Skill, Claim>();
  private readonly absent = new Map<Skill, Absent>();
  private readonly sorted: Claim[];
  /** How many in `sorted` have the name of the one before. */
  private repeatedNames: number;
  private latest: { readonly contextTokens: number; readonly catalog: Catalog } | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly host: HostId,
    skills: Iterable<Skill>,
    private readonly judge = (skill: Skill): Loading => standingOf(registry, skill, host),
  ) {
    for (const skill of skills) this.admit(skill);
    this.sorted = [...this.claims.values()].sort(inNameOrder);
    this.repeatedNames = this.sorted.filter((claim, position) => this.hasNameAt(position - 1, claim)).length;
  }

  add(skill: Skill): void {
    if (this.claims.has(skill) || this.absent.has(skill)) return;
    this.latest = undefined;
    const claim = this.admit(skill);
    if (!claim) return;
    const position = this.positionOf(claim);
    this.sorted.splice(position, 0, claim);
    if (this.hasNameAt(position - 1, claim) || this.hasNameAt(position + 1, claim)) this.repeatedNames++;
  }

  remove(skill: Skill): void {
    const claim = this.claims.get(skill);
    if (this.claims.delete(skill) || this.absent.delete(skill)) this.latest = undefined;
    if (!claim) return;
    const position = this.positionOf(claim);
    if (this.hasNameAt(position - 1, claim) || this.hasNameAt(position + 1, claim)) this.repeatedNames--;
    this.sorted.splice(position, 1);
  }

  /** The same object until a skill comes or goes. */
  catalog(contextTokens: number): Catalog {
    if (this.latest?.contextTokens === contextTokens) return this.latest.catalog;
    const { host } = this;
    const { kept, shadowed } = this.settleNames();
    const absent = Array.from(this.absent, ([skill, loading]) => ({ skill, loading }));
    absent.sort((a, b) => compare(a.skill.file, b.skill.file));
    const catalog = { host, absent, shadowed, ...fit(kept, HOSTS[host].fit, contextTokens) };
    this.latest = { contextTokens, catalog };
    return catalog;
  }

  private admit(skill: Skill): Claim | undefined {
    const loading = this.judge(skill);
    if (loading.status !== 'loaded') {
      this.absent.set(skill, loading);
      return undefined;
    }
    const claim = new Claim(this.entryOf(skill, loading), HOSTS[this.host].fit);
    this.claims.set(skill, claim);
    return claim;
  }

  private entryOf(skill: Skill, { name, description, offered, remainder, alias, fallback }: Loaded): Entry {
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
      fallback,
      loss: undefined,
    };
  }

  private hasNameAt(position: number, { entry }: Claim): boolean {
    return position >= 0 && this.sorted[position]?.entry.name === entry.name;
  }

  private positionOf(claim: Claim): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (inNameOrder(this.sorted[middle] ?? claim, claim) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private settleNames(): { kept: readonly Claim[]; shadowed: Shadowed[] } {
    const { sorted } = this;
    const { precedence } = HOSTS[this.host];
    if (this.repeatedNames === 0 || precedence === 'both' || precedence === 'unknown')
      return { kept: sorted, shadowed: [] };
    const kept: Claim[] = [];
    const shadowed: Shadowed[] = [];
    let start = 0;
    sorted.forEach((claim, position) => {
      if (this.hasNameAt(position + 1, claim)) return;
      const namesakes = start < position ? sorted.slice(start, position + 1) : undefined;
      const winner = namesakes?.sort((a, b) => this.rankOf(a.entry) - this.rankOf(b.entry)).shift() ?? claim;
      namesakes?.forEach(({ entry: { skill, name } }) =>
        shadowed.push({ skill, name, winner: winner.entry.skill }),
      );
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

/** Not absolute, as hosts have it: a prompt must be the same on every machine, and keep user names to itself. */
export function locationOf({ file, boundary }: Skill): string {
  const home = hostFolderOf(boundary);
  return home ? relativePath(home.base, file) : file.slice(boundary.length + 1) || nameOf(file);
}

function inNameOrder({ entry: a }: Claim, { entry: b }: Claim): number {
  return (
    compare(a.name.toLowerCase(), b.name.toLowerCase()) ||
    compare(a.name, b.name) ||
    compare(a.skill.file, b.skill.file)
  );
}

function compare(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
