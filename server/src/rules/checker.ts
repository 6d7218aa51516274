import type { HostId } from '../hosts/ids';
import { HOSTS } from '../hosts/profiles';
import { projectFiles, type ProjectFile } from '../project/files';
import { derivedFrom } from '../project/derived';
import type { OverlapInputs } from '../matching/rivals';
import { counterpartOf, type Baseline } from '../project/git/baseline';
import { earlierCopiesOf } from '../project/mirrors';
import type { Registry } from '../project/registry';
import { PORTABLE_HOSTS } from '../project/targets';
import type { Skill } from '../skill/skill';
import { RULES } from './all';
import { unreadableFile } from './files/unreadable-file';
import type { Finding, Fix, Severity } from './finding';
import { KnownFindings } from './known-findings';
import { checkedFix } from './read-back';
import { mirrorDrift } from './registry/mirror-drift';
import { narrowed } from './repeats';
import type { Context, Problem, Rule } from './rule';
import { isSilencedInPlace } from './silence';

const MAX_COMPARED_COPIES = 10;
/** A rule's code stays in the processor's cache while it checks a batch, which saves a quarter of the time. */
const BATCH_SIZE = 24;
const RULE_IDS = RULES.map((rule) => rule.id);

export interface CheckerOptions {
  readonly rules?: readonly Rule[];
  /** Turns on the rules about what has changed since a git ref. */
  readonly baseline?: Baseline;
}

type Stage = 'check' | 'checkAmongOthers';

interface Checked {
  readonly context: Context;
  readonly findings: Finding[];
}

/** Filled in when the skill's batch has been checked. */
interface OwnResult {
  findings?: readonly Finding[];
}

/** Runs the rules over a registry. It lives as long as the registry and follows its changes. */
export class Checker {
  /** Replace it, never change it: findings are derived from it. */
  overlapInputs: OverlapInputs | undefined;
  private readonly rules: readonly Rule[];
  private readonly rulesAmongOthers: readonly Rule[];
  private readonly baseline: Baseline | undefined;
  private lastChecked: string | undefined;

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
    return this.allFindings(this.registry, this.overlapInputs, skill);
  }

  /** Like `checkSkill`, less what a mirror only repeats of the copies that are reported too. */
  checkOnce(skill: Skill, isReported: (copy: Skill) => boolean): readonly Finding[] {
    const findings = this.checkSkill(skill);
    if (findings.length === 0) return findings;
    const known = new KnownFindings();
    for (const copy of earlierCopiesOf(this.registry, skill).slice(0, MAX_COMPARED_COPIES).filter(isReported))
      known.add(
        this.checkSkill(copy).filter(({ rule }) => rule !== mirrorDrift.id),
        copy,
      );
    return known.subtractFrom(findings, skill);
  }

  /** The part of `checkSkill` that needs no other skill. */
  checkAlone(skill: Skill): readonly Finding[] {
    this.prepare([skill]);
    return this.ownResultOf(skill).findings ?? [];
  }

  /** Does `checkAlone` ahead of time, faster than one by one. */
  prepare(skills: readonly Skill[]): void {
    const waiting = skills.filter((skill) => !this.ownResultOf(skill).findings);
    for (let start = 0; start < waiting.length; start += BATCH_SIZE) {
      const batch = waiting.slice(start, start + BATCH_SIZE);
      // Not while one skill is typed in, whose files are then needed again and again.
      if (batch[0]?.file !== this.lastChecked) this.registry.releaseTexts();
      this.lastChecked = batch[0]?.file;
      const contexts = batch.map((skill) => this.contextOf(skill));
      for (const { context, findings } of run(this.rules, 'check', contexts))
        this.ownResultOf(context.skill).findings = findings.sort(byPlace);
    }
  }

  checkFile(file: ProjectFile): readonly Finding[] {
    const context = { registry: this.registry, ruleIds: RULE_IDS, baseline: this.baseline };
    const findings: Finding[] = [];
    for (const rule of this.rules) {
      const level = levelOf(rule, file);
      if (rule.checkFile && level !== 'off')
        addFindings(findings, rule, level, rule.checkFile(file, context));
    }
    return findings.sort(byPlace);
  }

  /** Findings in the skills, in their files, and in the files that belong to no skill. With `before`, only the new ones. */
  checkAll(skills: readonly Skill[] = this.registry.skills, before?: Checker): Finding[] {
    const selected = new Set(skills);
    const files = projectFiles(this.registry).filter(({ skill }) => !skill || selected.has(skill));
    const inFiles = files.flatMap((file) => this.checkFile(file));
    this.prepare(skills);
    const inSkills = skills.flatMap((skill) => {
      const findings = this.checkOnce(skill, (copy) => selected.has(copy));
      const former = before && findings.length > 0 && counterpartOf(skill, before.registry);
      return former
        ? new KnownFindings().add(before.checkSkill(former), former).subtractFrom(findings, skill)
        : findings;
    });
    const knownInFiles =
      before &&
      new KnownFindings().add(projectFiles(before.registry).flatMap((file) => before.checkFile(file)));
    return [...(knownInFiles?.subtractFrom(inFiles) ?? inFiles), ...inSkills];
  }

  private contextOf(skill: Skill): Context {
    const { registry, baseline } = this;
    return { skill, registry, config: registry.configOf(skill), hosts: registry.targetsOf(skill), baseline };
  }

  // The target hosts are an input because an edit to a sibling can change them.
  private ownResultOf(skill: Skill): OwnResult {
    return this.ownResults(this.registry, this.registry.targetsOf(skill).join(), skill);
  }

  private readonly ownResults = derivedFrom<[hosts: string, skill: Skill], OwnResult>('layout', () => ({}));

  private readonly allFindings = derivedFrom(
    'skills',
    (_registry, overlapInputs: OverlapInputs | undefined, skill: Skill) => {
      const own = this.checkAlone(skill);
      const context = { ...this.contextOf(skill), overlapInputs };
      const amongOthers = runOnOne(this.rulesAmongOthers, 'checkAmongOthers', context);
      return amongOthers.length > 0 ? [...own, ...amongOthers].sort(byPlace) : own;
    },
  );
}

function runOnOne(rules: readonly Rule[], stage: Stage, context: Context): Finding[] {
  return run(rules, stage, [context]).flatMap(({ findings }) => findings);
}

function run(rules: readonly Rule[], stage: Stage, contexts: readonly Context[]): Checked[] {
  const results = contexts.map((context): Checked => ({ context, findings: [] }));
  for (const rule of rules) {
    const check = rule[stage];
    if (!check) continue;
    for (const { context, findings } of results) {
      // The other rules would only report on garbled text.
      if (context.skill.source.fault && rule !== unreadableFile) continue;
      const level = levelOf(rule, context);
      if (level !== 'off') addFindings(findings, rule, level, check(context));
    }
  }
  return results.map((result) => withoutLateErrors(rules, stage, result));
}

/** An upgrade must not fail a project that passed, so an error stands only if it arises without the late hosts. */
function withoutLateErrors(rules: readonly Rule[], stage: Stage, result: Checked): Checked {
  const { context, findings } = result;
  const { registry, config, hosts } = context;
  const isLate = (host: HostId): boolean => HOSTS[host].isLateAddition === true;
  if (!findings.some(isError) || !hosts.some(isLate) || config.hosts || registry.options.hosts) return result;

  const earlier = hosts.filter((host) => !isLate(host));
  const former = earlier.length > 0 ? earlier : PORTABLE_HOSTS.filter((host) => !isLate(host));
  const errors = runOnOne(rules, stage, { ...context, hosts: former }).filter(isError);
  const capped = findings.map((finding): Finding =>
    isError(finding) && !isAmong(errors, finding) ? { ...finding, severity: 'warning' } : finding,
  );
  // A rule such as host-misreads is silent when a late host's error seems to explain the problem.
  const hidden = earlier.length > 0 ? errors.filter((error) => !isAmong(findings, error)) : [];
  return { context, findings: [...capped, ...hidden] };
}

function isAmong(findings: readonly Finding[], finding: Finding): boolean {
  return findings.some((other) => other.rule === finding.rule && byPlace(other, finding) === 0);
}

function isError({ severity }: Finding): boolean {
  return severity === 'error';
}

/** As `skilldesk.yaml` sets it. */
function levelOf(
  { id }: Rule,
  { config, skill }: Pick<ProjectFile, 'config' | 'skill'>,
): Severity | 'off' | undefined {
  return (skill && config.skills.get(skill.name)?.rules?.get(id)) ?? config.rules.get(id);
}

/** Leaves out what an ignore comment silences. */
function addFindings(
  findings: Finding[],
  rule: Rule,
  level: Severity | undefined,
  problems: Iterable<Problem>,
): void {
  for (const problem of problems) {
    const unsilenced = narrowed(problem, (place) => !isSilencedInPlace(rule.id, place));
    if (unsilenced) findings.push(findingOf(rule, level, unsilenced));
  }
}

function findingOf(rule: Rule, level: Severity | undefined, problem: Problem): Finding {
  const { related = [], repeats } = problem;
  return {
    ...problem,
    rule: rule.id,
    severity: level ?? problem.severity ?? rule.severity,
    related,
    repeats: repeats && { ...repeats, only: (places) => findingOf(rule, level, repeats.only(places)) },
    fixes: (): Fix[] => problem.fixes?.().map(checkedFix) ?? [],
  };
}

function byPlace(a: Finding, b: Finding): number {
  if (a.source.path === b.source.path) return a.span.start - b.span.start;
  return a.source.path < b.source.path ? -1 : 1;
}
