import type { Skill } from '../skill/skill';
import type { Workspace } from '../base/workspace';
import type { HostId } from './ids';
import type { Loaded, LoadStatus } from './load-status';

export type LengthUnit = 'code-points' | 'utf16-units';

export interface LengthLimit {
  readonly max: number;
  readonly unit: LengthUnit;
  /** What the host does with longer text. Only the standard says `invalid`. */
  readonly beyond: 'cut' | 'dropped' | 'invalid';
}

/** Everything that Skilldesk knows about one agent host, except its keys (`keys.ts`). */
export interface HostProfile {
  readonly id: HostId;
  readonly label: string;
  /** The version or document that this profile was checked against. */
  readonly version: string;
  /** Whether the real program was asked, rather than its source or documents read. */
  readonly isMeasured: boolean;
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
  /** What the skill's surroundings change about that. */
  reconsider?(skill: Skill, loading: LoadStatus, surroundings: LoadContext): LoadStatus;
  /** How it fits the listing into the context. Undefined for a host that lists everything. */
  readonly fit?: BudgetPolicy;
  render(entries: readonly CatalogEntry[], withoutQuery?: string): string;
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
  /** What the budget took, if anything. */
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
  costOf(entry: CatalogEntry): number;
}

export function lengthIn(unit: LengthUnit, text: string): number {
  return unit === 'utf16-units' ? text.length : [...text].length;
}

export function exceeds(text: string, { max, unit }: LengthLimit): boolean {
  return text.length > max && lengthIn(unit, text) > max;
}
