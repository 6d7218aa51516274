import * as l10n from '@vscode/l10n';
import { DEFAULT_CONTEXT_TOKENS, type HostId } from '../hosts/ids';
import { derivedFrom, skillIndex } from '../project/derived';
import type { LoadStatus } from '../hosts/load-status';
import type { CatalogEntry } from '../hosts/profile';
import { HOSTS, hostsWhere } from '../hosts/profiles';
import type { Skill } from '../skill/skill';
import { Listings } from './listings';
import { commandsFor } from '../project/plugins';
import { installedStatusOf, isUsersOwn } from './placement';
import type { Registry } from '../project/registry';
import { locationOf, type Catalog, type Shadowed } from './catalog-index';
import { isBuiltForOwnAgent } from '../project/targets';

export type { Catalog };

export interface CatalogOptions {
  readonly skills?: readonly Skill[];
  /** Of plugins. By default, all that the host installs. */
  readonly commands?: readonly Skill[];
  /** By default, as `skilldesk.yaml` says. */
  readonly contextTokens?: number;
  /** Replaces `installedStatusOf`. */
  readonly judge?: (skill: Skill) => LoadStatus;
}

/** Without options it covers the whole registry, and is the same object until a skill changes. */
export function catalogOf(registry: Registry, host: HostId, options?: CatalogOptions): Catalog {
  const {
    skills = registry.skills,
    commands,
    judge,
    contextTokens = contextTokensOf(registry, skills),
  } = options ?? {};
  const catalogIndex = options
    ? new Listings(registry, host, [...skills, ...(commands ?? commandsFor(registry, host))], judge)
    : catalogIndexOf(registry, host);
  return catalogIndex.catalog(contextTokens);
}

/** As configured for the first of the skills that is not the user's own. */
export function contextTokensOf(registry: Registry, skills: readonly Skill[]): number {
  const first = skills.find((skill) => !isUsersOwn(registry, skill));
  return first ? registry.configOf(first).limits.contextTokens : DEFAULT_CONTEXT_TOKENS;
}

/** The host that routing assumes: `custom` if any skill targets it, as its listing includes all of `spec`'s. */
export function defaultHost(registry: Registry): HostId {
  return hasCustomSkill(registry) ? 'custom' : 'spec';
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

// A new or removed link moves a skill without changing it.
const catalogIndexOf = skillIndex(
  (registry, host: HostId) =>
    new Listings(registry, host, [...registry.skills, ...rivalCommands(registry, host)]),
  { rebuildOn: 'layout' },
);

/** The standard stands for any host in routing, so there too a request can go to a command that some host describes. */
function rivalCommands(registry: Registry, host: HostId): Skill[] {
  if (HOSTS[host].kind !== 'standard') return commandsFor(registry, host);
  const commands = hostsWhere(({ listsDescriptions }) => listsDescriptions)
    .flatMap((other) => commandsFor(registry, other))
    .filter((command) => installedStatusOf(registry, command, host).status === 'loaded');
  return [...new Map(commands.map((command) => [command.file, command])).values()];
}

const hasCustomSkill = derivedFrom('skills', (registry): boolean => {
  const isCustom = (skill: Skill): boolean => registry.targetsOf(skill).includes('custom');
  const isConfigured = registry.configs.some(({ hosts }) => hosts?.includes('custom'));
  // Testing every skill is too slow for each keystroke. A host chosen by a flag shows on the first skill.
  const candidates = isConfigured
    ? registry.skills
    : [...registry.skills.slice(0, 1), ...ownAgentSkills(registry).skills];
  return candidates.some(isCustom);
});

const ownAgentSkills = skillIndex(() => {
  const skills = new Set<Skill>();
  return {
    skills,
    add: (skill) => void (isBuiltForOwnAgent(skill) && skills.add(skill)),
    remove: (skill) => void skills.delete(skill),
  };
});
