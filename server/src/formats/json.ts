import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { textAt, type SourceFile, type Span } from '../base/source';
import { exactSpellingOf } from './exact';
import { checkNesting } from './limits';
import type { DataDocument, DataNode, Entry, Scalar } from './node';

/** Strict JSON, as the programs that read these files want it. Throws past a limit. */
export function readJson(source: SourceFile, span: Span): Pick<DataDocument, 'root' | 'faults'> {
  const spanOf = ({ offset, length }: Node | ParseError): Span => ({
    start: span.start + offset,
    end: span.start + offset + length,
  });

  function build(node: Node, depth: number): DataNode {
    checkNesting(depth);
    const children = node.children ?? [];
    if (node.type === 'array') {
      return {
        kind: 'list',
        items: children.map((item) => build(item, depth + 1)),
        span: spanOf(node),
        flow: true,
      };
    }
    if (node.type === 'object') {
      return {
        kind: 'map',
        entries: children.flatMap((pair) => entry(pair, depth)),
        span: spanOf(node),
        flow: true,
      };
    }
    const style = node.type === 'string' ? 'double' : 'plain';
    const exact = node.type === 'number' && exactSpellingOf(textAt(source, spanOf(node)));
    return {
      kind: 'scalar',
      value: node.value as Scalar,
      span: spanOf(node),
      style,
      ...(exact && { exact }),
    };
  }

  function entry({ children: [key, value] = [] }: Node, depth: number): Entry[] {
    if (!key) return [];
    const missing: Node = { type: 'null', value: null, offset: key.offset + key.length, length: 0 };
    return [{ key: String(key.value), keySpan: spanOf(key), value: build(value ?? missing, depth + 1) }];
  }

  const errors: ParseError[] = [];
  const tree = parseTree(source.text.slice(span.start, span.end), errors, { disallowComments: true });
  const faults = errors.map((error) => {
    const code = printParseErrorCode(error.error);
    return {
      code,
      message: code.replace(/(?<=.)[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`),
      span: spanOf(error),
    };
  });
  return { root: tree && build(tree, 0), faults };
}
