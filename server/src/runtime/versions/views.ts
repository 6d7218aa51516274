import type { Config } from '../../project/config';
import { Registry } from '../../project/registry';
import type { Root } from '../../project/roots';
import type { Skill } from '../../skill/skill';
import { groupBy } from '../../base/group-by';
import { ownTurn } from '../../base/time-slice';

/** A registry of the versions that a session holds, so that it routes exactly as any other registry does. */
class View extends Registry {
  users = 0;
  private shown: readonly Skill[] = [];
  private byName: ReadonlyMap<string, readonly Skill[]> = new Map();

  constructor(private readonly live: Registry) {
    super(live.workspace, live.roots, live.options);
  }

  shows(skills: readonly Skill[]): boolean {
    return skills.length === this.shown.length && skills.every((skill, at) => skill === this.shown[at]);
  }

  show(skills: readonly Skill[]): this {
    this.shown = skills;
    this.byName = groupBy(skills, ({ name }) => name);
    this.revisions.skills = { registry: this };
    return this;
  }

  override get skills(): readonly Skill[] {
    return this.shown;
  }

  override get configs(): readonly Config[] {
    return this.live.configs;
  }

  override named(name: string): readonly Skill[] {
    return this.byName.get(name) ?? [];
  }

  override foldersOf(skill: Skill): readonly string[] {
    return this.live.foldersOf(skill);
  }

  override rootOf(skill: Skill): Root | undefined {
    return this.live.rootOf(skill);
  }

  override configOf(skill: Skill): Config {
    return this.live.configOf(skill);
  }
}

/** Lends out views. One that is free is turned to other skills, as updating its indexes is far cheaper than building them. */
export class Views {
  private readonly views: View[] = [];

  constructor(private readonly live: Registry) {}

  async with<Result>(
    skills: readonly Skill[],
    use: (registry: Registry) => Promise<Result>,
  ): Promise<Result> {
    // An offline search ends within its turn, so any number of them need only one view.
    await ownTurn();
    const view =
      this.views.find((each) => each.shows(skills)) ??
      (this.views.find(({ users }) => users === 0) ?? new View(this.live)).show(skills);
    if (!this.views.includes(view)) this.views.push(view);
    view.users++;
    try {
      return await use(view);
    } finally {
      view.users--;
    }
  }
}
