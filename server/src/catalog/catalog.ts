import * as l10n from '@vscode/l10n';
import { DEFAULT_CONTEXT_TOKENS, type HostId } from '../hosts/ids';
import type { LoadStatus } from '../hosts/load-status';
import type { CatalogEntry } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import { isUsersOwn } from './placement';
import type { Registry, SkillIndex } from '../project/registry';
import { locationOf, CatalogIndex, type Catalog, type Shadowed } from './catalog-index';
import { isBuiltForOwnAgent } from '../project/targets';

export type { Catalog };

export interface CatalogOptions {
  readonly skills?: readonly Skill[];
  /** By default, as `skilldesk.yaml` says. */
  readonly contextTokens?: number;
  /** Replaces `standingOf`. */
  readonly judge?: (skill: Skill) => LoadStatus;
}

/** Without options it covers the whole registry, and is the same object until a skill changes. */
export function catalogOf(registry: Registry, host: HostId, options?: CatalogOptions): Catalog {
  const {
    skills = registry.skills,
    judge,
    contextTokens = contextTokensOf(registry, skills),
  } = options ?? {};
  const catalogIndex = options
    ? new CatalogIndex(registry, host, skills, judge)
    : registry.index(catalogIndexes).of(host);
  return catalogIndex.catalog(contextTokens);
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
export function renderListing(host: HostId, entries: readonly CatalogEntry[], withoutQuery?: string): string {
  return HOSTS[host].render(entries, withoutQuery);
}

export function describeShadowing(host: HostId, { name, winner }: Shadowed): string {
  const { label, precedence } = HOSTS[host];
  const other = locationOf(winner);
  return precedence === 'either'
    ? l10n.t('{0} keeps only one skill named "{1}", and may take {2} instead.', label, name, other)
    : l10n.t('{0} ignores this skill: {2} is also named "{1}", and wins.', label, name, other);
}

function catalogIndexes(registry: Registry): SkillIndex & { of(host: HostId): CatalogIndex } {
  const indexes = new Map<HostId, CatalogIndex>();
  let { layoutRevision } = registry;
  return {
    add: (skill) => indexes.forEach((catalogIndex) => catalogIndex.add(skill)),
    remove: (skill) => indexes.forEach((catalogIndex) => catalogIndex.remove(skill)),
    of(host) {
      // A new or removed link moves a skill without changing it.
      if (layoutRevision !== registry.layoutRevision) indexes.clear();
      layoutRevision = registry.layoutRevision;
      const catalogIndex = indexes.get(host) ?? new CatalogIndex(registry, host, registry.skills);
      indexes.set(host, catalogIndex);
      return catalogIndex;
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
