import * as l10n from '@vscode/l10n';
import { DEFAULT_CONTEXT_TOKENS, type HostId } from '../hosts/ids';
import type { Loading } from '../hosts/loading';
import type { Entry } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import { isUsersOwn } from './placement';
import type { Registry, SkillIndex } from './registry';
import { locationOf, Roster, type Catalog, type Shadowed } from './roster';
import { isBuiltForOwnAgent } from './targets';

export type { Catalog };

export interface CatalogOptions {
  readonly skills?: readonly Skill[];
  /** By default, as `skilldesk.yaml` says. */
  readonly contextTokens?: number;
  /** Replaces `standingOf`. */
  readonly judge?: (skill: Skill) => Loading;
}

/** Without options it covers the whole registry, and is the same object until a skill changes. */
export function catalogOf(registry: Registry, host: HostId, options?: CatalogOptions): Catalog {
  const {
    skills = registry.skills,
    judge,
    contextTokens = contextTokensOf(registry, skills),
  } = options ?? {};
  const roster = options ? new Roster(registry, host, skills, judge) : registry.index(wholeRosters).of(host);
  return roster.catalog(contextTokens);
}

/** As configured for the first of the skills that is not the user's own. */
export function contextTokensOf(registry: Registry, skills: readonly Skill[]): number {
  const first = skills.find((skill) => !isUsersOwn(registry, skill));
  return first ? registry.configOf(first).limits.contextTokens : DEFAULT_CONTEXT_TOKENS;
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
  const other = locationOf(winner);
  return precedence === 'either'
    ? l10n.t('{0} keeps only one skill named "{1}", and may take {2} instead.', label, name, other)
    : l10n.t('{0} ignores this skill: {2} is also named "{1}", and wins.', label, name, other);
}

function wholeRosters(registry: Registry): SkillIndex & { of(host: HostId): Roster } {
  const rosters = new Map<HostId, Roster>();
  let { layoutRevision } = registry;
  return {
    add: (skill) => rosters.forEach((roster) => roster.add(skill)),
    remove: (skill) => rosters.forEach((roster) => roster.remove(skill)),
    of(host) {
      // A new or removed link moves a skill without changing it.
      if (layoutRevision !== registry.layoutRevision) rosters.clear();
      layoutRevision = registry.layoutRevision;
      const roster = rosters.get(host) ?? new Roster(registry, host, registry.skills);
      rosters.set(host, roster);
      return roster;
    },
  };
}

function hasCustomSkill(registry: Registry): boolean {
  const isCustom = (skill: Skill): boolean => registry.targetsOf(skill).includes('custom');
  const isConfigured = registry.configs.some(({ hosts }) => hosts?.includes('custom'));
  // Asking every skill is too slow for each keystroke. Any one of them shows a host chosen by a flag.
  const candidates = isConfigured
    ? registry.skills
    : [...registry.skills.slice(0, 1), ...registry.index(ownAgentSkills).skills];
  return candidates.some(isCustom);
}

function ownAgentSkills(): SkillIndex & { readonly skills: ReadonlySet<Skill> } {
  const skills = new Set<Skill>();
  return {
    skills,
    add: (skill) => void (isBuiltForOwnAgent(skill) && skills.add(skill)),
    remove: (skill) => void skills.delete(skill),
  };
}
