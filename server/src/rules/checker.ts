import type { Baseline } from '../project/git/baseline';
import type { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import { RULES } from './all';
import { unreadableFile } from './files/unreadable-file';
import type { Finding, Fix, Severity } from './finding';
import { checkedFix } from './read-back';
import type { Context, Problem, Rule } from './rule';
import { isSilencedInPlace } from './silence';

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

  /** Findings in `skilldesk.yaml` files. */
  checkConfigs(): readonly Finding[] {
    const ruleIds = RULES.map((rule) => rule.id);
    const findings: Finding[] = [];
    for (const config of this.registry.configs) {
      for (const rule of this.rules) {
        const level = config.rules.get(rule.id);
        if (level !== 'off') collect(findings, rule, level, rule.checkConfig?.(config, ruleIds) ?? []);
      }
    }
    return findings.sort(byPlace);
  }

  /** Findings on what the search could not read. */
  checkGaps(): readonly Finding[] {
    const findings: Finding[] = [];
    for (const gap of this.registry.gaps) {
      for (const rule of this.rules) {
        const level = gap.config.rules.get(rule.id);
        if (level !== 'off') collect(findings, rule, level, rule.checkGap?.(gap, this.registry) ?? []);
      }
    }
    return findings.sort(byPlace);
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
  const { config, skill } = context;
  const ownLevels = config.rulesBySkill.get(skill.name);
  const findings: Finding[] = [];
  for (const rule of rules) {
    // Other rules would only speak of misread text.
    if (skill.source.fault && rule !== unreadableFile) continue;
    const level = ownLevels?.get(rule.id) ?? config.rules.get(rule.id);
    if (level === 'off') continue;
    const problems = rule[stage]?.(context);
    if (problems) collect(findings, rule, level, problems);
  }
  return findings;
}

function collect(
  findings: Finding[],
  rule: Rule,
  level: Severity | undefined,
  problems: Iterable<Problem>,
): void {
  for (const problem of problems) {
    if (isSilencedInPlace(rule.id, problem)) continue;
    const severity = level ?? problem.severity ?? rule.severity;
    const { related = [] } = problem;
    const fixes = (): Fix[] => problem.fixes?.().map(checkedFix) ?? [];
    findings.push({ ...problem, rule: rule.id, severity, related, fixes });
  }
}

function byPlace(a: Finding, b: Finding): number {
  return a.source.path === b.source.path
    ? a.span.start - b.span.start
    : a.source.path < b.source.path
      ? -1
      : 1;
}
