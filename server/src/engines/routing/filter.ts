import { hash } from 'node:crypto';
import * as l10n from '@vscode/l10n';
import type { HostId } from '../../hosts/ids';
import { derivedFrom } from '../../project/derived';
import type { CatalogEntry } from '../../hosts/profile';
import { HOSTS } from '../../hosts/profiles';
import { describeAbsence } from '../../hosts/sentences';
import { catalogOf, describeShadowing, type Catalog } from '../../catalog/catalog';
import { rankerFor } from '../../matching/listing-ranker';
import type { Ranker } from '../../matching/ranker';
import { earlierCopiesOf } from '../../project/mirrors';
import { isInstalledWith } from '../../project/plugins';
import type { Registry } from '../../project/registry';
import type { Skill } from '../../skill/skill';
import type { Removal, Stage } from './types';

/** The skills that a request can reach on one host, and why the others cannot be reached. */
export interface RoutableSkills {
  readonly host: HostId;
  readonly entries: readonly CatalogEntry[];
  readonly entryOf: ReadonlyMap<Skill, CatalogEntry>;
  readonly removed: readonly Removal[];
}

export const routableSkillsOf = derivedFrom('skills', (registry, host: HostId, plugin?: string) =>
  filter(registry, catalogOf(registry, host), plugin),
);

/** How requests are ranked on a host. Routes, tests and impact all start from this, so that they agree. */
export function rankingOn(
  registry: Registry,
  host: HostId,
  isTest?: boolean,
  plugin?: string,
): RoutableSkills & {
  ranker: Ranker<Skill>;
  options: { filter: (skill: Skill) => boolean; withoutOwnExample?: boolean };
} {
  const routable = routableSkillsOf(registry, host, plugin);
  const options = { filter: (skill: Skill) => routable.entryOf.has(skill), withoutOwnExample: isTest };
  return { ...routable, ranker: rankerFor(registry, host), options };
}

export function digestOf({ entries }: RoutableSkills): string {
  const shown = entries.map(({ name, listed, skill }) => [name, listed, skill.group, skill.parameters]);
  return hash('sha256', JSON.stringify(shown));
}

export function removal({ name, file }: Skill, stage: Stage, reason: string): Removal {
  return { name, file, stage, reason };
}

function filter(registry: Registry, catalog: Catalog, plugin?: string): RoutableSkills {
  const removed = removedByHost(catalog);
  const entryOf = new Map<Skill, CatalogEntry>();
  for (const entry of catalog.entries) {
    if (!isInstalledWith(registry, entry.skill, plugin)) continue;
    const fault = entry.skill.enabled ? unmetNeed(registry, entry.skill) : disabled(entry.skill);
    if (fault) removed.push(fault);
    else entryOf.set(entry.skill, entry);
  }
  // A mirror would tie with its original.
  for (const skill of entryOf.keys())
    if (earlierCopiesOf(registry, skill).some((copy) => entryOf.has(copy))) entryOf.delete(skill);
  return { host: catalog.host, entries: [...entryOf.values()], entryOf, removed };
}

function removedByHost({ host, absent, shadowed, overflow }: Catalog): Removal[] {
  const overBudget = l10n.t('{0} has no room left for this skill in its listing.', HOSTS[host].label);
  return [
    ...absent.map(({ skill, loading }) =>
      skill.enabled ? removal(skill, 'host', describeAbsence(host, loading)) : disabled(skill),
    ),
    ...shadowed.map((loser) => removal(loser.skill, 'host', describeShadowing(host, loser))),
    ...overflow.filter(({ loss }) => loss === 'entry').map(({ skill }) => removal(skill, 'host', overBudget)),
  ];
}

function disabled(skill: Skill): Removal {
  return removal(skill, 'disabled', l10n.t('It has "enabled: false".'));
}

/** Looks through the needed skills' own needs too. */
function unmetNeed(registry: Registry, skill: Skill): Removal | undefined {
  if (skill.needs.length === 0) return undefined;
  const reached = new Set([skill]);
  for (const dependent of reached) {
    for (const { text } of dependent.needs) {
      const needed = registry.resolve(text, dependent);
      if (!needed)
        return removal(skill, 'needs', l10n.t('It needs the skill "{0}", which is missing.', text));
      reached.add(needed);
    }
  }
  return undefined;
}
