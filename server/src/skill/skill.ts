import type { Location, SourceFile, Span } from '../base/source';
import type { FolderEntry } from '../base/workspace';
import type { DataDocument, DataNode, Entry, JsonObject } from '../formats/node';
import type { Frontmatter } from './frontmatter';

/** One skill folder, read once and never changed: an edit makes a new `Skill`. */
export interface Skill {
  /** The skill's identity: its Markdown file, or its JSON file when there is none. */
  readonly file: string;
  readonly source: SourceFile;
  readonly folder: string;
  /** The folder's name; for a loose `name.md` in a host's skills folder, the file's. */
  readonly folderName: string;
  /** A standalone `name.json`, or a `name.md` straight in a host's skills folder: it owns no other file. */
  readonly isLoose: boolean;
  /** The folder outside which nothing that this skill names is read. */
  readonly boundary: string;
  /** What the folder holds; nothing for a loose skill. */
  readonly entries: readonly FolderEntry[];
  readonly shape: 'instruction' | 'executable' | 'composite';

  readonly markdown: SkillMarkdown | undefined;
  readonly manifest: DataDocument | undefined;
  readonly workflow: Workflow | undefined;
  readonly entryScript: string | undefined;

  /** Top-level keys of frontmatter and manifest; the manifest wins. Its `id` is found under `name`. */
  readonly fields: ReadonlyMap<string, Field>;
  /** As declared, or else `folderName`. */
  readonly name: string;
  readonly title: string | undefined;
  /** As its author meant it, trimmed; empty when there is none. */
  readonly description: string;
  readonly version: Mention | undefined;
  readonly group: string | undefined;
  readonly enabled: boolean;
  readonly usage: readonly string[];
  readonly disallowed: readonly string[];
  readonly examples: readonly RoutingExample[];
  readonly permissions: readonly Mention[];
  readonly dependencies: readonly Mention[];
  /** Skills that this one needs: `skill:` dependencies and workflow steps, each located on the bare name. */
  readonly needs: readonly Mention[];

  /** Every contract, wherever it is written, the one in force first. */
  readonly contracts: readonly Contract[];
  readonly parameters: JsonObject | undefined;
  readonly outputSchema: JsonObject | undefined;
}

export interface SkillMarkdown {
  readonly source: SourceFile;
  readonly frontmatter: Frontmatter | undefined;
  readonly bodyStart: number;
}

export interface Field extends Entry {
  readonly source: SourceFile;
}

/** A piece of text, and where it is written. */
export interface Mention extends Location {
  readonly text: string;
}

export interface RoutingExample extends Location {
  readonly query: string;
  readonly use: boolean;
}

export interface Contract {
  readonly role: 'parameters' | 'output';
  readonly place: 'frontmatter' | 'manifest' | 'body' | 'file';
  /** The key or heading that declares it. */
  readonly declaredAt: Location;
  /** Holds `node`. Undefined when the key points to a file that is missing or outside the boundary. */
  readonly document: DataDocument | undefined;
  /** A map for a JSON Schema, a list for the list form. */
  readonly node: DataNode | undefined;
  /** The path that the key points to. */
  readonly pointer?: Mention;
  /** The list form converted; undefined when there is nothing usable. */
  readonly schema: JsonObject | undefined;
}

export interface Workflow {
  readonly document: DataDocument;
  readonly steps: readonly WorkflowStep[];
}

export interface WorkflowStep {
  readonly span: Span;
  readonly id: Mention | undefined;
  readonly skill: Mention | undefined;
  readonly with: DataNode | undefined;
}

/** Where to point for a key's value: at the start of the skill's file when the key is absent. */
export function locateField(skill: Skill, key: string): Location {
  const field = skill.fields.get(key);
  return field
    ? { source: field.source, span: field.value.span }
    : { source: skill.source, span: { start: 0, end: 0 } };
}

/** The contract in force. */
export function contractOf(skill: Skill | undefined, role: Contract['role']): Contract | undefined {
  return skill?.contracts.find((contract) => contract.role === role);
}
