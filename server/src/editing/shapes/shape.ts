import type { HostId } from '../../hosts/ids';
import type { Key, ReferenceKind, ValueSpec } from '../../formats/keys';
import type { Registry } from '../../project/registry';
import { nodeAt, type DataNode, type Scalar } from '../../formats/node';
import type { Skill } from '../../skill/skill';
import type { Location, SourceFile, Span } from '../../base/source';
import type { Step } from '../cursor/cursor';

/** What may be written at one place of a YAML or JSON file. Completion, hover and definition all read it. */
export interface Shape {
  /** The keys that a map here may have. */
  readonly members?: () => readonly Member[];
  /** `node` is the map or list at this place, for a child that depends on its siblings. */
  readonly child?: (step: Step, node: DataNode | undefined) => Shape | undefined;
  /** Values for a scalar here. `typed` is its text before the cursor. */
  readonly suggestions?: (typed: string) => readonly Suggestion[];
  /** What a scalar refers to, at the position `at` of its text. */
  readonly definition?: (text: string, at: number) => Definition | undefined;
}

export interface Member extends Key {
  readonly hosts?: readonly HostId[];
  readonly declaredAt?: Location;
}

export interface Suggestion {
  readonly value: Scalar;
  readonly kind: 'value' | 'skill' | 'file' | 'folder' | 'variable';
  /** How much of the typed text stays before the value. */
  readonly kept?: number;
  readonly detail?: string;
  /** Markdown. */
  readonly card?: () => string;
}

/** Suggestions for a word in prose. */
export interface WordSuggestions {
  readonly word: Span;
  readonly suggestions: readonly Suggestion[];
}

export interface Definition {
  readonly location?: Location;
  /** Markdown. */
  readonly card?: string;
}

/** The file that a shape describes. */
export interface ShapeContext {
  readonly registry: Registry;
  readonly source: SourceFile;
  /** Undefined for `skilldesk.yaml`, and for a manifest that is too unfinished to make a skill. */
  readonly skill: Skill | undefined;
}

/** The shape of a value, given the map that holds it. */
type ChildShape = (map: DataNode | undefined) => Shape;
type ShapesByReference = Readonly<Record<ReferenceKind, ChildShape>>;

/** The shape that a description gives. `map` holds the value. */
export function shapeOf(spec: ValueSpec, references?: ShapesByReference, map?: DataNode): Shape {
  const { types, keys, item, refersTo, values, suggestions } = spec;
  const isList = types.includes('list');
  if (keys) return isList ? listOf(mapOf(keys, {}, references)) : mapOf(keys, {}, references);
  const named = refersTo && references?.[refersTo](map);
  if (item) {
    const inner = shapeOf(item, references);
    return isList ? listOf(inner) : { members: named?.members ?? (() => []), child: () => inner };
  }
  const value = named ?? choiceOf(values ?? suggestions ?? (types[0] === 'boolean' ? [true, false] : []));
  return isList ? oneOrMore(value) : value;
}

/** A key's value has the shape that its description gives, unless `children` has one under its name. */
export function mapOf(
  members: readonly Member[],
  children: Readonly<Record<string, ChildShape>> = {},
  references?: ShapesByReference,
): Shape {
  return {
    members: () => members,
    child(step, node) {
      const member = members.find(({ name }) => name === step);
      return member && (children[member.name]?.(node) ?? shapeOf(member, references, node));
    },
  };
}

export function listOf(item: Shape): Shape {
  return { child: (step) => (typeof step === 'number' ? item : undefined) };
}

export function oneOrMore(item: Shape): Shape {
  return { ...item, ...listOf(item) };
}

export function choiceOf(values: readonly Scalar[]): Shape {
  return { suggestions: () => values.map((value) => ({ value, kind: 'value' })) };
}

export function shapeAt(top: Shape, root: DataNode | undefined, path: readonly Step[]): Shape | undefined {
  let shape: Shape | undefined = top;
  let node = root;
  for (const step of path) {
    shape = shape?.child?.(step, node);
    node = nodeAt(node, step);
  }
  return shape;
}

export function memberOf(shape: Shape | undefined, name: string | undefined): Member | undefined {
  return shape?.members?.().find((member) => member.name === name);
}
