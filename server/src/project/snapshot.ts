import type { Skill } from '../skill/skill';
import { groupBy } from '../base/group-by';
import { byFile } from '../base/order';
import { childPath, isInside, nameOf } from '../base/paths';
import type { Config } from './config';
import type { FoundSkill, ScannedFolder } from './discovery';
import type { Gap } from './gaps';

/** The registry's look-up tables. All paths to one real file count as one skill. */
export class Snapshot {
  skills: readonly Skill[];
  skillsWithPointers: readonly Skill[];
  readonly configs: readonly Config[];
  readonly gaps: readonly (Gap & { readonly config: Config })[];
  private readonly foundByFile = new Map<string, FoundSkill[]>();
  private readonly skillsByName: Map<string, Skill[]>;

  constructor(visits: readonly ScannedFolder[], preferredPaths: readonly string[]) {
    const isPreferred = ({ skill }: FoundSkill): number =>
      Number(preferredPaths.some((path) => isInside(skill.folder, path)));
    const bestFirst = (a: FoundSkill, b: FoundSkill): number =>
      isPreferred(b) - isPreferred(a) || a.links - b.links || byFile(a.skill, b.skill);
    const byRealFile = groupBy(
      visits.flatMap((visit) => visit.foundSkills),
      ({ realFolder, skill }) => childPath(realFolder, nameOf(skill.file)),
    );
    for (const ways of byRealFile.values())
      for (const { skill } of ways) this.foundByFile.set(skill.file, ways);
    this.skills = [...byRealFile.values()]
      .flatMap((ways) => ways.sort(bestFirst)[0]?.skill ?? [])
      .sort(byFile);
    this.skillsWithPointers = this.skills.filter(hasPointer);
    this.skillsByName = groupBy(this.skills, ({ name }) => name);
    const configs = new Map(visits.map(({ config }) => [config.document?.source.path, config]));
    configs.delete(undefined);
    this.configs = [...configs.values()];
    this.gaps = visits.flatMap(({ gaps, config }) => gaps.map((gap) => ({ ...gap, config })));
  }

  named(name: string): readonly Skill[] {
    return this.skillsByName.get(name) ?? [];
  }

  pathsTo(skill: Skill): readonly FoundSkill[] {
    return this.foundByFile.get(skill.file) ?? [];
  }

  /** Patches the tables for an edit to one skill, the case of every keystroke. Undefined if more changed. */
  replacing(before: ScannedFolder, after: ScannedFolder): this | undefined {
    const [old, fresh] = [before.foundSkills[0], after.foundSkills[0]];
    if (!old || !fresh || before.foundSkills.length > 1 || after.foundSkills.length > 1) return undefined;
    if (before.gaps.length + after.gaps.length > 0) return undefined;
    const ways = this.foundByFile.get(old.skill.file);
    const isSamePlace = old.skill.file === fresh.skill.file && old.realFolder === fresh.realFolder;
    const isSameConfig = old.config.document?.source.text === fresh.config.document?.source.text;
    if (ways?.[0] !== old || !isSamePlace || !isSameConfig) return undefined;

    ways[0] = fresh;
    const others = (skills: readonly Skill[]): Skill[] => skills.filter((skill) => skill !== old.skill);
    this.skills = this.skills.with(this.skills.indexOf(old.skill), fresh.skill);
    this.skillsWithPointers = [...others(this.skillsWithPointers), ...[fresh.skill].filter(hasPointer)];
    this.skillsByName.set(old.skill.name, others(this.named(old.skill.name)));
    this.skillsByName.set(fresh.skill.name, [...this.named(fresh.skill.name), fresh.skill].sort(byFile));
    return this;
  }
}

function hasPointer(skill: Skill): boolean {
  return skill.contracts.some((contract) => contract.pointer);
}
