import { projectFiles, type ProjectFile } from '../project/files';
import type { Baseline } from '../project/git/baseline';
import type { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import { RULES } from './all';
import { unreadableFile } from './files/unreadable-file';
import type { Finding, Fix } from './finding';
import { checkedFix } from './read-back';
import type { Context, Problem, Rule } from './rule';
import { isSilencedInPlace } from './silence';

const RULE_IDS = RULES.map((rule) => rule.id);

export interface CheckerOptions {
  readonly rules?: readonly Rule[];
  /** Turns on the rules about what has changed since a git ref. */
  readonly baseline?: Baseline;
}

interface Kept {
  readonly layoutRevision: number;
  /** The skill's target hosts can change with an edit to a sibling. */
  readonly hosts: string;
  readonly own: readonly Finding[];
  revision?: number;
  all: readonly Finding[];
}

/** Runs the rules over a registry. It lives as long as the registry and follows its changes. */
export class Checker {
  private readonly kept = new WeakMap<Skill, Kept>();
  private readonly rules: readonly Rule[];
  private readonly rulesAmongOthers: readonly Rule[];
  private readonly baseline: Baseline | undefined;

  constructor(
    readonly registry: Registry,
    { rules = RULES, baseline }: CheckerOptions = {},
  ) {
    this.rules = rules;
    this.baseline = baseline;
    this.rulesAmongOthers = rules.filter((rule) => rule.checkAmongOthers);
  }

  /** Findings in any of the skill's files, with levels and suppressions applied. */
  checkSkill(skill: Skill): readonly Finding[] {
    const { revision } = this.registry;
    const known = this.kept.get(skill);
    if (known?.revision === revision) return known.all;
    const context = this.contextOf(skill);
    const kept = this.withOwnFindings(context);
    const amongOthers = run(this.rulesAmongOthers, 'checkAmongOthers', context);
    kept.all = amongOthers.length > 0 ? [...kept.own, ...amongOthers].sort(byPlace) : kept.own;
    kept.revision = revision;
    return kept.all;
  }

  /** Does ahead of time the part of `checkSkill` that needs no other skill. */
  prepare(skill: Skill): void {
    this.withOwnFindings(this.contextOf(skill));
  }

  checkFile(file: ProjectFile): readonly Finding[] {
    const context = { registry: this.registry, ruleIds: RULE_IDS };
    return collect(this.rules, file, (rule) => rule.checkFile?.(file, context)).sort(byPlace);
  }

  /** Findings in the skills, in their files, and in the files that belong to no skill. */
  checkAll(skills: readonly Skill[] = this.registry.skills): Finding[] {
    const selected = new Set(skills);
    const files = projectFiles(this.registry).filter(({ skill }) => !skill || selected.has(skill));
    return [
      ...files.flatMap((file) => this.checkFile(file)),
      ...skills.flatMap((skill) => this.checkSkill(skill)),
    ];
  }

  checkConfigs(): Finding[] {
    return projectFiles(this.registry).flatMap((file) =>
      file.kind === 'config' ? this.checkFile(file) : [],
    );
  }

  checkGaps(): Finding[] {
    return projectFiles(this.registry).flatMap((file) =>
      file.kind === 'config' ? [] : this.checkFile(file),
    );
  }

  private contextOf(skill: Skill): Context {
    const { registry, baseline } = this;
    return { skill, registry, config: registry.configOf(skill), hosts: registry.targetsOf(skill), baseline };
  }

  private withOwnFindings(context: Context): Kept {
    const { layoutRevision } = this.registry;
    const hosts = context.hosts.join();
    let kept = this.kept.get(context.skill);
    if (kept?.layoutRevision !== layoutRevision || kept.hosts !== hosts) {
      const own = run(this.rules, 'check', context).sort(byPlace);
      this.kept.set(context.skill, (kept = { layoutRevision, hosts, own, all: own }));
    }
    return kept;
  }
}

function run(rules: readonly Rule[], stage: 'check' | 'checkAmongOthers', context: Context): Finding[] {
  // The other rules would only report on garbled text.
  const usable = context.skill.source.fault ? rules.filter((rule) => rule === unreadableFile) : rules;
  return collect(usable, context, (rule) => rule[stage]?.(context));
}

/** Runs each rule that is on, and applies the configured levels and the ignore comments. */
function collect(
  rules: readonly Rule[],
  { config, skill }: Pick<ProjectFile, 'config' | 'skill'>,
  check: (rule: Rule) => Iterable<Problem> | undefined,
): Finding[] {
  const ownLevels = skill && config.skills.get(skill.name)?.rules;
  const findings: Finding[] = [];
  for (const rule of rules) {
    const level = ownLevels?.get(rule.id) ?? config.rules.get(rule.id);
    if (level === 'off') continue;
    for (const problem of check(rule) ?? []) {
      if (isSilencedInPlace(rule.id, problem)) continue;
      const severity = level ?? problem.severity ?? rule.severity;
      const { related = [] } = problem;
      const fixes = (): Fix[] => problem.fixes?.().map(checkedFix) ?? [];
      findings.push({ ...problem, rule: rule.id, severity, related, fixes });
    }
  }
  return findings;
}

function byPlace(a: Finding, b: Finding): number {
  return a.source.path === b.source.path
    ? a.span.start - b.span.start
    : a.source.path < b.source.path
      ? -1
      : 1;
}
