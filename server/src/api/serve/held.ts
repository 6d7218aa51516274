import { derived } from '../../base/derived';
import { UserError } from '../../base/faults';
import { chooseVersion, type Release } from '../../runtime/versions/release';
import type { Version } from '../../runtime/versions/version';
import type { Skill } from '../../skill/skill';
import { describeUnknownSkill } from '../named-skill';

/** The version of each skill that one session uses. */
export class HeldVersions {
  private versions: ReadonlyMap<string, Version> = new Map();
  /** Where edits are followed, only the skills that were loaded are held. */
  private readonly loaded = new Set<string>();

  constructor(
    private release: Release,
    private readonly session: string,
    private readonly followsEdits: boolean,
  ) {
    this.choose();
  }

  /** Takes in new skills, and lets go of what was withdrawn. */
  update(release: Release): void {
    if (release === this.release) return;
    this.release = release;
    this.choose();
  }

  /** The model is about to read the instructions, so the files and scripts must stay theirs. */
  holdForLoad(name: string): void {
    if (!this.followsEdits || !this.versions.has(name)) return;
    if (this.loaded.delete(name)) this.choose();
    this.loaded.add(name);
  }

  get(name: string): Version | undefined {
    return this.versions.get(name);
  }

  /** The same array until a version changes. */
  get skills(): readonly Skill[] {
    return skillsIn(this.versions);
  }

  isResident({ name }: Skill): boolean {
    return !!this.release.get(name)?.some(({ config }) => config.skills.get(name)?.resident);
  }

  /** Throws a message for the model. */
  require(name: string, isChosen: (skill: Skill) => boolean): Version {
    const version = this.get(name);
    const isServed = (skill: Skill): boolean => skill.enabled && isChosen(skill);
    if (version && isServed(version.skill)) return version;
    throw new UserError(
      this.release.has(name)
        ? `The skill "${name}" is withdrawn, disabled or not served. Search for another.`
        : describeUnknownSkill(name, this.skills.filter(isServed), 'Search for the right name.'),
    );
  }

  private choose(): void {
    const versions: Version[] = [];
    for (const [name, offers] of this.release) {
      const held = !this.followsEdits || this.loaded.has(name) ? this.versions.get(name) : undefined;
      const version = chooseVersion(offers, this.session, held);
      if (version) versions.push(version);
    }
    // Most edits change nothing for an open session, which then keeps all that was derived from its versions.
    const isSame =
      versions.length === this.versions.size && versions.every((each) => this.get(each.skill.name) === each);
    if (!isSame) this.versions = new Map(versions.map((each) => [each.skill.name, each]));
  }
}

const skillsIn = derived((versions: ReadonlyMap<string, Version>) =>
  Array.from(versions.values(), ({ skill }) => skill),
);
