import { hostFolderOf } from '../hosts/folders';
import { skillIndex, type SkillIndex } from '../project/derived';
import type { HostId } from '../hosts/ids';
import { HOSTS } from '../hosts/profiles';
import { describeAbsence } from '../hosts/sentences';
import type { Skill } from '../skill/skill';
import { parentOf } from '../base/paths';
import { contextTokensOf, describeShadowing, type Catalog } from './catalog';
import { targetStatusOf } from './losses';
import { isUsersOwn, loadStatusOf } from './placement';
import type { Registry } from '../project/registry';
import { Listings } from './listings';
import { commandsOf, pluginOf, shipmentOf } from '../project/plugins';
import { hasSnakeCaseName, isBuiltForOwnAgent } from '../project/targets';

/** Skills that a host would see together: those in one plugin, in one project's host folders, or in one plain folder. */
export interface Installation {
  /** The plugin's folder, the project, or the plain folder. */
  readonly folder: string;
  readonly isProject: boolean;
  /** Of the members that target the host, and of the user's own skills. The same object until one of them changes. */
  catalog(host: HostId): Catalog;
}

export function installationOf(registry: Registry, skill: Skill): Installation {
  return groupsOf(registry).groupOf(skill);
}

export function installationsOf(registry: Registry): Installation[] {
  return groupsOf(registry).all();
}

/** One sentence for each target host that does not load the skill, or prefers a namesake. */
export function troublesOf(registry: Registry, skill: Skill): { dropped: string[]; shadowed: string[] } {
  const hosts = registry.targetsOf(skill);
  const isUsers = isUsersOwn(registry, skill);
  const places = isUsers ? installationsOf(registry) : [installationOf(registry, skill)];
  const shadowing = hosts.filter((host) => !['both', 'unknown'].includes(HOSTS[host].precedence));
  return {
    dropped: hosts.flatMap((host) => {
      const loading = targetStatusOf(registry, skill, host);
      return loading.status === 'dropped' || loading.status === 'not-found'
        ? describeAbsence(host, loading)
        : [];
    }),
    shadowed: shadowing.flatMap((host) => {
      const loading = loadStatusOf(registry, skill, host);
      if (loading.status === 'hidden' && loading.cause === 'built-in-name')
        return describeAbsence(host, loading);
      const lost = places.flatMap((place) => place.catalog(host).shadowed).find((one) => one.skill === skill);
      return lost ? describeShadowing(host, lost) : [];
    }),
  };
}

class Group implements Installation {
  readonly members = new Set<Skill>();
  private readonly indexes = new Map<HostId, Listings>();
  /** Skills whose target hosts depend on their siblings. */
  private readonly followers = new Set<Skill>();

  constructor(
    private readonly registry: Registry,
    private readonly usersOwn: ReadonlySet<Skill>,
    readonly folder: string,
    readonly isProject: boolean,
    private readonly contextTokens: number,
  ) {}

  catalog(host: HostId): Catalog {
    const { registry, members } = this;
    let catalogIndex = this.indexes.get(host);
    if (!catalogIndex) {
      const skills = [...new Set([...members, ...(this.isProject ? this.usersOwn : [])])];
      const listed = skills.filter((skill) => registry.targetsOf(skill).includes(host));
      const plugins = new Set(listed.flatMap((skill) => shipmentOf(registry, skill, host)?.plugin ?? []));
      const commands = [...plugins].flatMap((plugin) => commandsOf(registry, plugin));
      catalogIndex = new Listings(registry, host, [...listed, ...commands]);
      this.indexes.set(host, catalogIndex);
    }
    return catalogIndex.catalog(this.contextTokens);
  }

  /** Members and the user's own skills both come through here. */
  update(skill: Skill, isPresent: boolean): void {
    if (isPresent && hasSnakeCaseName(skill) && !isBuiltForOwnAgent(skill)) this.followers.add(skill);
    else this.followers.delete(skill);
    for (const [host, catalogIndex] of this.indexes) {
      for (const one of isBuiltForOwnAgent(skill) ? [skill, ...this.followers] : [skill]) {
        if ((isPresent || one !== skill) && this.registry.targetsOf(one).includes(host))
          catalogIndex.add(one);
        else catalogIndex.remove(one);
      }
    }
  }
}

class Groups implements SkillIndex {
  private readonly byFolder = new Map<string, Group>();
  private readonly bySkill = new Map<Skill, Group>();
  private readonly usersOwn = new Set<Skill>();

  constructor(private readonly registry: Registry) {}

  add(skill: Skill): void {
    if (isUsersOwn(this.registry, skill)) this.usersOwn.add(skill);
    const group = this.groupOf(skill);
    this.bySkill.set(skill, group);
    group.members.add(skill);
    for (const group of this.groupsSeeing(skill)) group.update(skill, true);
  }

  remove(skill: Skill): void {
    for (const group of this.groupsSeeing(skill)) group.update(skill, false);
    this.bySkill.get(skill)?.members.delete(skill);
    this.bySkill.delete(skill);
    this.usersOwn.delete(skill);
  }

  all(): Group[] {
    return [...this.byFolder.values()].filter((group) => group.members.size > 0);
  }

  groupOf(skill: Skill): Group {
    const known = this.bySkill.get(skill);
    if (known) return known;
    const plugin = pluginOf(this.registry, skill);
    const homes = plugin ? [] : this.registry.foldersOf(skill);
    const [project] = homes.flatMap((folder) => hostFolderOf(folder)?.base ?? []);
    const folder = plugin?.folder ?? project ?? collectionOf(skill);
    const key = JSON.stringify([folder, project, plugin?.name]);
    const group =
      this.byFolder.get(key) ??
      new Group(
        this.registry,
        this.usersOwn,
        folder,
        project !== undefined,
        contextTokensOf(this.registry, [skill]),
      );
    this.byFolder.set(key, group);
    return group;
  }

  private groupsSeeing(skill: Skill): Group[] {
    if (!this.usersOwn.has(skill)) return [this.groupOf(skill)];
    return [...this.byFolder.values()].filter((group) => group.isProject);
  }
}

// A new or removed link moves a skill without changing it.
const groupsOf = skillIndex((registry) => new Groups(registry), { rebuildOn: 'layout' });

/** The nearest folder named `skills` inside the project, or else the skill's parent. */
function collectionOf({ folder, boundary }: Skill): string {
  const end = folder.lastIndexOf('/skills/') + '/skills'.length;
  return end >= Math.max(boundary.length, '/skills'.length) ? folder.slice(0, end) : parentOf(folder);
}
