import * as l10n from '@vscode/l10n';
import { exceeds } from '../hosts/profile';
import { HOSTS } from '../hosts/profiles';
import type { Registry } from '../project/registry';
import { Checker } from '../rules/checker';
import type { Finding } from '../rules/finding';
import { descriptionOverlap } from '../rules/registry/description-overlap';
import { setFieldEverywhere } from '../skill/set-field';
import type { Skill } from '../skill/skill';
import { OverlayWorkspace } from '../base/overlay';
import { applyEdits } from '../base/source';

/** A private copy of the registry, in which some skills are given other descriptions. No file is written. */
export class ScratchRegistry {
  readonly registry: Registry;
  private readonly overlay: OverlayWorkspace;
  readonly checker: Checker;
  private readonly rulesBrokenAlready: readonly ReadonlySet<string>[];

  constructor(
    real: Registry,
    private readonly originals: readonly Skill[],
  ) {
    this.overlay = new OverlayWorkspace(real.workspace);
    this.registry = real.over(this.overlay);
    this.checker = new Checker(this.registry);
    this.rulesBrokenAlready = this.skills.map(
      (skill) => new Set(this.faultsOf(skill).map(({ rule }) => rule)),
    );
  }

  /** With the descriptions that were last set. */
  get skills(): Skill[] {
    return this.originals.map((skill) => this.registry.ownerOf(skill.file) ?? skill);
  }

  /** How many rivals the overlap findings name. */
  get overlaps(): number {
    const findings = this.skills.flatMap((skill) => this.checker.checkSkill(skill));
    return findings.filter(({ rule }) => rule === descriptionOverlap.id).flatMap(({ related }) => related)
      .length;
  }

  /** One description for each skill. */
  setDescriptions(descriptions: readonly string[]): void {
    for (const [position, skill] of this.originals.entries()) {
      const description = descriptions[position] ?? skill.description;
      for (const change of setFieldEverywhere(skill, 'description', description)) {
        if (change.kind !== 'edit') continue;
        const { path, text } = change.source;
        this.overlay.open(path, description === skill.description ? text : applyEdits(text, change.edits));
        this.registry.edited(path);
      }
    }
  }

  /** Why the current descriptions cannot be used: a host's limit, or an error or warning that is new. */
  whyUnusable(): string | undefined {
    return this.skills
      .map((skill, position) => {
        const isNew = ({ rule }: Finding): boolean => !this.rulesBrokenAlready[position]?.has(rule);
        return this.limitBrokenBy(skill) ?? this.faultsOf(skill).find(isNew)?.message;
      })
      .find(Boolean);
  }

  private limitBrokenBy(skill: Skill): string | undefined {
    for (const host of this.registry.targetsOf(skill)) {
      const { label, descriptionLimit: limit } = HOSTS[host];
      if (limit && exceeds(skill.description, limit))
        return l10n.t('It is longer than the limit of {0} characters ({1}).', limit.max, label);
    }
    return undefined;
  }

  private faultsOf(skill: Skill): Finding[] {
    return this.checker.checkSkill(skill).filter(({ severity }) => severity !== 'info');
  }
}
