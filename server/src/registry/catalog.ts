import * as l10n from '@vscode/l10n';
import { hostFolderOf } from '../hosts/folders';
import { DEFAULT_CONTEXT_TOKENS, type HostId } from '../hosts/ids';
import type { Absent, Loaded, Loading } from '../hosts/loading';
import type { Budget, Entry } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import { nameOf, relativePath } from '../workspace/paths';
import { byName } from '../workspace/workspace';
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

export interface CatalogOptions {
  readonly skills?: readonly Skill[];
  /** By default, as the first skill's `skilldesk.yaml` says. */
  readonly contextTokens?: number;
  /** Replaces `standingOf`. */
  readonly judge?: (skill: Skill) => Loading;
}

/** Without options it covers the whole registry, and is the same object until a skill changes. */
export function catalogOf(registry: Registry, host: HostId, options?: CatalogOptions): Catalog {
  if (options) return buildCatalog(registry, host, options);
  const catalogs = registry.memo(wholeCatalogs);
  return (catalogs[host] ??= buildCatalog(registry, host, {}));
}

/** The host that routing assumes. `custom` shows all that `spec` shows, so one skill for it is enough. */
export function defaultHost(registry: Registry): HostId {
  return registry.memo(hasCustomSkill) ? 'custom' : 'spec';
}

/** The listing's text, for any subset or order of entries. For `custom`, `withoutQuery` leaves that example out. */
export function renderListing(host: HostId, entries: readonly Entry[], withoutQuery?: string): string {
  return HOSTS[host].render(entries, withoutQuery);
}

export function describeShadowing(host: HostId, { name, winner }: Shadowed): string {
  const { label, precedence } = HOSTS[host];
  return precedence === 'either'
    ? l10n.t(
        '{0} keeps only one skill named "{1}", and may take {2} instead.',
        label,
        name,
        locationOf(winner),
      )
    : l10n.t('{0} ignores this skill: {2} is also named "{1}", and wins.', label, name, locationOf(winner));
}

function wholeCatalogs(): Partial<Record<HostId, Catalog>> {
  return {};
}

function hasCustomSkill(registry: Registry): boolean {
  return registry.skills.some((skill) => registry.targetsOf(skill).includes('custom'));
}

function buildCatalog(registry: Registry, host: HostId, options: CatalogOptions): Catalog {
  const { skills = registry.skills, judge = (skill) => standingOf(registry, skill, host) } = options;
  const found: Entry[] = [];
  const absent: Catalog['absent'][number][] = [];
  for (const skill of skills) {
    const loading = judge(skill);
    if (loading.status === 'loaded') found.push(entryOf(registry, skill, loading));
    else absent.push({ skill, loading });
  }
  const { kept, shadowed } = settleNames(registry, host, found.sort(inNameOrder));
  const contextTokens =
    options.contextTokens ??
    (skills[0] ? registry.configOf(skills[0]).limits.contextTokens : DEFAULT_CONTEXT_TOKENS);
  const { entries = kept, budget } = HOSTS[host].fit?.(kept, contextTokens) ?? {};
  const losers = entries.filter((entry) => entry.loss);
  return {
    host,
    entries: entries.filter((entry) => entry.loss !== 'entry'),
    absent,
    shadowed,
    budget,
    losers,
  };
}

const entriesByLoading = new WeakMap<Loaded, Entry>();

function entryOf(registry: Registry, skill: Skill, loading: Loaded): Entry {
  let entry = entriesByLoading.get(loading);
  if (!entry) {
    const isUsers = registry.rootOf(skill)?.scope === 'user';
    entry = { ...loading, skill, isUsers, location: locationOf(skill), listed: loading.offered };
    entriesByLoading.set(loading, entry);
  }
  return entry;
}

/** Not absolute, as hosts have it: a prompt must be the same on every machine, and keep user names to itself. */
function locationOf({ file, boundary }: Skill): string {
  const home = hostFolderOf(boundary);
  return home ? relativePath(home.base, file) : file.slice(boundary.length + 1) || nameOf(file);
}

function inNameOrder(a: Entry, b: Entry): number {
  const [first, second] = [a.name.toLowerCase(), b.name.toLowerCase()];
  return first === second ? byName(a, b) : first < second ? -1 : 1;
}

/** `sorted` has namesakes side by side. */
function settleNames(
  registry: Registry,
  host: HostId,
  sorted: Entry[],
): { kept: Entry[]; shadowed: Shadowed[] } {
  const { precedence } = HOSTS[host];
  if (precedence === 'both' || precedence === 'unknown') return { kept: sorted, shadowed: [] };
  const kept: Entry[] = [];
  const losers: { entry: Entry; position: number }[] = [];
  for (const entry of sorted) {
    const rival = kept.at(-1);
    if (rival?.name !== entry.name) {
      kept.push(entry);
      continue;
    }
    const wins = rankOf(registry, host, entry) < rankOf(registry, host, rival);
    if (wins) kept[kept.length - 1] = entry;
    losers.push({ entry: wins ? rival : entry, position: kept.length - 1 });
  }
  const shadowed = losers.map(({ entry: { skill, name }, position }) => ({
    skill,
    name,
    winner: kept[position]?.skill ?? skill,
  }));
  return { kept, shadowed };
}

/** The lowest wins: by scope, then by the order of the host's folders. */
function rankOf(registry: Registry, host: HostId, { skill, isUsers }: Entry): number {
  const { precedence, search } = HOSTS[host];
  const folders = (isUsers ? search?.userFolders : search?.projectFolders) ?? [];
  const names = registry.foldersOf(skill).map((folder) => hostFolderOf(folder)?.name);
  const position = folders.findIndex((folder) => names.includes(folder));
  return (isUsers === (precedence === 'user') ? 0 : 100) + (position < 0 ? folders.length : position);
}
