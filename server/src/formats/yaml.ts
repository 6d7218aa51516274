import { isAlias, isMap, isScalar, isSeq, parseDocument, type Scalar as YamlScalar } from 'yaml';
import type { SourceFile, Span } from '../base/source';
import { exactSpellingOf } from './exact';
import { checkAliasedValues, checkNesting, nestingError } from './limits';
import type { DataDocument, DataNode, Entry, Scalar, ScalarNode, SyntaxFault } from './node';

const styles: Record<YamlScalar.Type, ScalarNode['style']> = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_FOLDED: 'block',
  BLOCK_LITERAL: 'block',
};

/** Repeated keys are no fault here: they stay in the tree, for a rule to report. Throws past a limit. */
export function readYaml(source: SourceFile, span: Span): Pick<DataDocument, 'root' | 'faults'> {
  // To YAML a lone carriage return ends a line, but not to this library.
  const text = source.text.slice(span.start, span.end).replace(/\r(?!\n)/g, '\n');
  const document = parseDocument(text, { prettyErrors: false, uniqueKeys: false, resolveKnownTags: false });
  if (document.errors.some((error) => error.code === 'RESOURCE_EXHAUSTION')) throw nestingError();
  const tree = new TreeBuilder(text, span.start);
  const root = document.contents ? tree.build(document.contents, span.start, 0, false) : undefined;
  const faults = document.errors.map(({ code, message, pos }) => ({ code, message, span: tree.spanOf(pos) }));
  return { root, faults: [...faults, ...tree.faults] };
}

class TreeBuilder {
  readonly faults: SyntaxFault[] = [];
  private aliasedValues = 0;
  private readonly anchors = new Map<string, unknown>();
  private readonly aliasTargets = new Map<unknown, unknown>();

  constructor(
    private readonly text: string,
    private readonly offset: number,
  ) {}

  /** `emptyAt` places a value that is left out altogether. */
  build(node: unknown, emptyAt: number, depth: number, aliased: boolean): DataNode {
    checkNesting(depth);
    if (aliased) checkAliasedValues(++this.aliasedValues);
    if (isAlias(node)) {
      const span = this.spanOf(node.range);
      if (!aliased) this.aliasTargets.set(node, this.anchors.get(node.source));
      const target = this.aliasTargets.get(node);
      if (target) return { ...this.build(target, emptyAt, depth + 1, true), span };
      this.faults.push({ code: 'BAD_ALIAS', message: `No anchor is named ${node.source}`, span });
      return { kind: 'scalar', value: `*${node.source}`, span, style: 'plain' };
    }
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) {
      return { kind: 'scalar', value: null, span: { start: emptyAt, end: emptyAt }, style: 'plain' };
    }
    if (node.anchor && !aliased) this.anchors.set(node.anchor, node);
    const span = this.spanOf(node.range);
    if (isScalar(node)) {
      const exact = typeof node.value === 'number' && exactSpellingOf(node.source ?? '');
      const style = styles[node.type ?? 'PLAIN'];
      return { kind: 'scalar', value: node.value as Scalar, span, style, ...(exact && { exact }) };
    }
    const child = (value: unknown, at: number): DataNode => this.build(value, at, depth + 1, aliased);
    const flow = node.flow ?? false;
    if (isSeq(node))
      return { kind: 'list', items: node.items.map((item) => child(item, span.start)), span, flow };
    const entries = node.items.map((pair): Entry => {
      const key = child(pair.key, span.start);
      const name = key.kind === 'scalar' && typeof key.value === 'string' ? key.value : this.textAt(key.span);
      return { key: name, keySpan: key.span, value: child(pair.value, key.span.end) };
    });
    return { kind: 'map', entries, span, flow };
  }

  spanOf(range: readonly number[] | null | undefined): Span {
    const start = Math.min(range?.[0] ?? 0, this.text.length);
    let end = Math.min(range?.[1] ?? start, this.text.length);
    // Not `trimEnd`: to YAML, an ideographic space is text.
    while (end > start && ' \t\r\n'.includes(this.text.charAt(end - 1))) end--;
    return { start: this.offset + start, end: this.offset + end };
  }

  private textAt(span: Span): string {
    return this.text.slice(span.start - this.offset, span.end - this.offset);
  }
}
