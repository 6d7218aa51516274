import type { PluginFormat, Shipment } from '../skill/plugins/plugin';
import type { Skill } from '../skill/skill';
import type { Workspace } from '../base/workspace';
import type { KeyDefinition } from './keys/key';
import type { Loaded, LoadStatus } from './load-status';

type LengthUnit = 'code-points' | 'utf16-units';

export interface LengthLimit {
  readonly max: number;
  readonly unit: LengthUnit;
  /** What the host does with longer text. Only the standard says `invalid`. */
  readonly beyond: 'cut' | 'dropped' | 'invalid';
}

/** Everything that Skilldesk knows about one host. To add one, write its profile and list it in `profiles.ts`. */
export interface HostProfile<Id extends string = string> {
  readonly id: Id;
  /** Only a `product` needs a `SKILL.md`. The `standard` loads nothing, and an `own-agent` is not bound by it. */
  readonly kind: 'product' | 'standard' | 'own-agent';
  readonly label: string;
  /** The version or document that this profile was checked against. */
  readonly version: string;
  /** Whether it was tested against the real program, rather than written from its source or documentation. */
  readonly isMeasured: boolean;
  /** Whether it is a target for a skill that lies in no host's folder. */
  readonly isDefaultTarget?: boolean;
  /** Added after the first release, so it gives at most warnings unless `--host` or `hosts` names it. */
  readonly isLateAddition?: boolean;
  /** The keys that it reads besides `name` and `description`: the name of a key in `keys/`, or a new key. */
  readonly keys?: readonly (string | KeyDefinition)[];
  readonly quirks?: Quirks;
  /** Undefined for a host that takes a skill from wherever it lies. */
  readonly search?: Search;
  /** Which of two skills with one name is listed. `either` means that the host keeps one, by chance. */
  readonly precedence: 'user' | 'project' | 'either' | 'both' | 'unknown';
  readonly nameLimit?: LengthLimit;
  readonly descriptionLimit?: LengthLimit;
  /** Undefined where the model reads the skill's file instead. */
  readonly activationTool?: { readonly name: string; readonly parameter: string };
  readonly listsDescriptions: boolean;
  /** Reads a skill that the host has found. */
  load(skill: Skill): LoadStatus;
  /** Adjusts the result of `load` for where the skill lies and for its other files. */
  adjustLoad?(skill: Skill, loading: LoadStatus, context: LoadContext): LoadStatus;
  /** Undefined for a host that installs no plugins, or whose plugins Skilldesk does not know. */
  readonly plugins?: {
    readonly format: PluginFormat;
    /** Stands in for `load`, where the host reads or names a plugin's skills and commands differently. */
    load?(skill: Skill, shipment: Shipment): LoadStatus;
  };
  /** How it fits the listing into the context. Undefined for a host that lists everything. */
  readonly fit?: BudgetPolicy;
  render(entries: readonly CatalogEntry[], withoutQuery?: string): string;
}

/** Behaviour that only some hosts have. Rules ask for these, never for a host's id. */
export interface Quirks {
  /** `---` ends the frontmatter even in the middle of a line. */
  readonly endsFrontmatterAtAnyDashes?: boolean;
  readonly rejectsUnknownKeys?: boolean;
  readonly rejectsArgumentHintOfWrongType?: boolean;
  /** Such as `yes`, `on` and `"true"`. */
  readonly acceptsLooseBooleans?: boolean;
  /** It introduced `disable-model-invocation`, so a skill with that key was probably written for it. */
  readonly definesInvocationKeys?: boolean;
  readonly rejectsWordsInName?: readonly string[];
  readonly deletesTagsInDescription?: boolean;
  /** A hidden skill is gone from its catalog, where other hosts keep it with nothing to show. */
  readonly removesHiddenSkills?: boolean;
  /** It replaces `$1`, `$ARGUMENTS` and the like in the body. */
  readonly substitutesArguments?: boolean;
  /** The variable in the body that it replaces with the skill's folder. */
  readonly substitutesSkillFolder?: string;
  /** It runs a command in backticks after `!` when it loads the skill. */
  readonly runsInlineCommands?: boolean;
  /** Its own slash commands. No skill can be meant to replace an `essential` one. */
  readonly commands?: { readonly essential: readonly string[]; readonly other: readonly string[] };
  /** The names that `allowed-tools` is known to take. */
  readonly tools?: readonly string[];
  /** The tool that asks the user, which a subagent lacks. */
  readonly questionTool?: string;
  /** It reads `agents/openai.yaml` in a skill's folder. */
  readonly readsOpenaiSettings?: boolean;
}

export interface LoadContext {
  readonly workspace: Workspace;
  readonly isUsers: boolean;
}

export interface Search {
  /** Below a project's folder, strongest first. */
  readonly projectFolders: readonly string[];
  /** Below the home folder, strongest first. */
  readonly userFolders: readonly string[];
  /** How far below one of those a skill's folder may lie; 1 is directly inside. */
  readonly minDepth: number;
  readonly maxDepth: number;
  /** The folders in which it does not enter one whose name starts with a dot. */
  readonly skipsHiddenIn?: readonly string[];
  readonly reservedName?: string;
}

/** One skill in a host's listing. */
export interface CatalogEntry extends Omit<Loaded, 'status'> {
  readonly skill: Skill;
  /** The skill's file as the listing names it. */
  readonly location: string;
  /** Whether it comes from the user's own folders rather than the project's. */
  readonly isUsers: boolean;
  /** The text beside the name that the model receives; empty when it gets the name alone. */
  readonly listed: string;
  /** What was left out to fit the budget, if anything. */
  readonly loss?: 'description' | 'entry';
}

export interface Budget {
  readonly unit: 'characters' | 'tokens';
  readonly limit: number;
  /** The share of the skills that come with the host. */
  readonly builtIn: number;
  /** What these skills would need in full. */
  readonly needed: number;
}

export interface BudgetPolicy extends Pick<Budget, 'unit' | 'builtIn'> {
  limitFor(contextTokens: number): number;
  /** By name, the part of `builtIn` that a skill frees by replacing a built-in one. */
  readonly replaceable?: ReadonlyMap<string, number>;
  /** Whether the user's own skills are served before the project's. */
  readonly isUsersFirst: boolean;
  /** What a skill loses when it no longer fits. */
  readonly loss: 'description' | 'entry';
  /** Whether all that follow lose too, even those small enough to fit. */
  readonly stopsAtFirstLoss?: boolean;
  costOf(entry: CatalogEntry): number;
}

export function lengthIn(unit: LengthUnit, text: string): number {
  return unit === 'utf16-units' ? text.length : [...text].length;
}

export function exceeds(text: string, { max, unit }: LengthLimit): boolean {
  return text.length > max && lengthIn(unit, text) > max;
}
