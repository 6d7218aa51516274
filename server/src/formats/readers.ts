import * as l10n from '@vscode/l10n';
import { textAt, type SourceFile, type Span } from '../base/source';
import { nameOfType, typeOf, type Key, type ReferenceKind, type ValueSpec, type ValueType } from './keys';
import { asList, entriesOf, itemsOf, nodeAt, writtenText, type DataNode } from './node';

// Building blocks that describe a value and read it. A value that cannot be used is reported and read as absent.

export interface Reader<Value> extends ValueSpec {
  readonly read: (node: DataNode | undefined, context: ReadContext) => Value;
}

export type ValueOf<R> = R extends Reader<infer Value> ? Value : never;

export interface ReadContext {
  readonly source: SourceFile;
  readonly report?: (fault: ValueFault) => void;
  /** The keys that a `record` may have, where the caller knows them. */
  readonly knownKeys?: Partial<Record<ReferenceKind, readonly string[]>>;
}

/** An unknown word comes with the known ones, so that the caller can suggest the nearest. */
export type ValueFault =
  | { readonly span: Span; readonly message: string }
  | { readonly span: Span; readonly written: string; readonly known: readonly string[] };

/** Any scalar, as it is written. */
export function text(refersTo?: ReferenceKind): Reader<string | undefined> {
  return { types: ['text'], refersTo, read: readText };
}

export function number(fallback: number): Reader<number> {
  return {
    types: ['number'],
    default: fallback,
    read(node, context) {
      checkType(node, 'number', context);
      return node?.kind === 'scalar' && typeof node.value === 'number' ? node.value : fallback;
    },
  };
}

/** False when absent. */
export function flag(): Reader<boolean> {
  return {
    types: ['boolean'],
    default: false,
    read(node, context) {
      checkType(node, 'boolean', context);
      return node?.kind === 'scalar' && node.value === true;
    },
  };
}

export function choice<Value extends string>(values: readonly Value[]): Reader<Value | undefined> {
  return {
    types: ['text'],
    values,
    read(node, context) {
      if (!node) return undefined;
      const written = writtenText(context.source, node) ?? textAt(context.source, node.span);
      checkKnown(node.span, written, values, context);
      return values.find((value) => value === written);
    },
  };
}

export function list<Item>(item: Reader<Item | undefined>): Reader<readonly Item[]> {
  return {
    types: ['list'],
    item,
    read(node, context) {
      checkType(node, 'list', context);
      return itemsOf(node)
        .map((one) => item.read(one, context))
        .filter((value) => value !== undefined);
    },
  };
}

/** A list of scalars, where a single one counts as a list of one. */
export function oneOrMore<Item>(item: Reader<Item | undefined>): Reader<readonly Item[]> {
  return {
    ...item,
    types: ['list', ...item.types],
    read: (node, context) =>
      asList(node)
        .filter((one) => readText(one, context) !== undefined)
        .map((one) => item.read(one, context))
        .filter((value) => value !== undefined),
  };
}

/** Reads an empty list as absent. */
export function nonEmpty<Item>(reader: Reader<readonly Item[]>): Reader<readonly Item[] | undefined> {
  return {
    ...reader,
    read(node, context) {
      const items = reader.read(node, context);
      return items.length > 0 ? items : undefined;
    },
  };
}

/** A map whose keys the author chooses. */
export function record<Item>(
  item: Reader<Item | undefined>,
  refersTo?: ReferenceKind,
): Reader<ReadonlyMap<string, Item>> {
  return {
    types: ['map'],
    item,
    refersTo,
    read(node, context) {
      checkMap(node, context, refersTo && context.knownKeys?.[refersTo]);
      const values = new Map<string, Item>();
      for (const entry of entriesOf(node)) {
        const value = item.read(entry.value, context);
        if (value !== undefined) values.set(entry.key, value);
      }
      return values;
    },
  };
}

/** A map with these keys and no others. */
export function object<Fields extends Record<string, Reader<unknown> & Omit<Key, 'name'>>>(
  fields: Fields,
): Reader<{ readonly [Name in keyof Fields]: ValueOf<Fields[Name]> }> {
  const keys = Object.entries(fields).map(([name, field]) => ({ ...field, name }));
  return {
    types: ['map'],
    keys,
    read(node, context) {
      checkMap(node, context, Object.keys(fields));
      const values = keys.map(({ name, read }) => [name, read(nodeAt(node, name), context)]);
      return Object.fromEntries(values) as { [Name in keyof Fields]: ValueOf<Fields[Name]> };
    },
  };
}

/** Adds a condition with a message of its own. */
export function refine<Value>(
  reader: Reader<Value>,
  isValid: (node: DataNode) => boolean,
  message: () => string,
): Reader<Value> {
  return {
    ...reader,
    read(node, context) {
      if (!node || isValid(node)) return reader.read(node, context);
      context.report?.({ span: node.span, message: message() });
      return reader.read(undefined, context);
    },
  };
}

function readText(node: DataNode | undefined, context: ReadContext): string | undefined {
  if (node?.kind !== 'scalar') checkType(node, 'text', context);
  return writtenText(context.source, node);
}

function checkType(node: DataNode | undefined, wanted: ValueType, { report }: ReadContext): void {
  const actual = node && typeOf(node);
  if (!actual || actual === wanted) return;
  const message = l10n.t(
    'This must be {0} but is {1}, so it is ignored.',
    nameOfType(wanted),
    nameOfType(actual),
  );
  report?.({ span: node.span, message });
}

function checkMap(node: DataNode | undefined, context: ReadContext, known?: readonly string[]): void {
  checkType(node, 'map', context);
  if (known) for (const { key, keySpan } of entriesOf(node)) checkKnown(keySpan, key, known, context);
}

function checkKnown(span: Span, written: string, known: readonly string[], { report }: ReadContext): void {
  if (!known.includes(written)) report?.({ span, written, known });
}
