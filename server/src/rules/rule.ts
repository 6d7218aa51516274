import type { Baseline } from '../project/git/baseline';
import type { HostId } from '../hosts/ids';
import type { OverlapInputs } from '../matching/rivals';
import type { Config } from '../project/config';
import type { ProjectFile } from '../project/files';
import type { Registry } from '../project/registry';
import type { Skill } from '../skill/skill';
import type { Location } from '../base/source';
import type { Finding, Repeats, Severity } from './finding';

export interface Rule {
  readonly id: string;
  /** The usual level. A problem may carry its own, and `skilldesk.yaml` overrides both. */
  readonly severity: Severity;
  /** One sentence, for the table of rules. */
  readonly summary: string;
  /** Markdown for the rule's page: why it matters and what to do. */
  readonly explanation: string;
  /** Shown on the rule's page, and run as tests. */
  readonly examples: readonly RuleExample[];
  /** Reads only this skill's files, so its result is kept until the skill or the layout changes. */
  readonly check?: (context: Context) => Iterable<Problem>;
  /** Reads other skills too, so it runs again for every skill after any edit and must be cheap. */
  readonly checkAmongOthers?: (context: Context) => Iterable<Problem>;
  /** Called with every project file; the rule picks its own by `kind`. */
  readonly checkFile?: (file: ProjectFile, context: FileContext) => Iterable<Problem>;
}

export interface FileContext {
  readonly registry: Registry;
  readonly ruleIds: readonly string[];
  /** Only with `check --against`. */
  readonly baseline?: Baseline;
}

export interface Context {
  readonly skill: Skill;
  readonly registry: Registry;
  readonly config: Config;
  /** The hosts that the skill targets. */
  readonly hosts: readonly HostId[];
  /** Only with `check --against`. */
  readonly baseline?: Baseline;
  /** Only in `checkAmongOthers`. */
  readonly overlapInputs?: OverlapInputs;
}

/** A finding as a rule states it, before levels and silencing. */
export interface Problem
  extends
    Location,
    Pick<Finding, 'message'>,
    Partial<Pick<Finding, 'severity' | 'related' | 'causes' | 'fixes' | 'isBuiltIntoVsCode'>> {
  readonly repeats?: Repeats<Problem>;
}

/** Contents by path from a project's root. */
export type ExampleFiles = Readonly<Record<string, string>>;

export interface RuleExample {
  /** The project at the git ref, for a rule that compares with one. */
  readonly committed?: ExampleFiles;
  /** The rule reports these. */
  readonly bad: ExampleFiles;
  /** The same project put right: the rule reports nothing. */
  readonly good: ExampleFiles;
}
