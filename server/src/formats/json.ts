import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { textAt, type SourceFile, type Span } from '../base/source';
import { exactSpellingOf } from './exact';
import { checkNesting } from './limits';
import type { DataDocument, DataNode, Entry, Scalar } from './node';

/** Strict JSON, as the programs that read these files want it. Throws past a limit. */
export function readJson(source: SourceFile, part: Span): Pick<DataDocument, 'root' | 'faults'> {
  const spanOf = ({ offset, length }: Node | ParseError): Span => ({
    start: part.start + offset,
    end: part.start + offset + length,
  });

  function build(node: Node, depth: number): DataNode {
    checkNesting(depth);
    const { type, children = [] } = node;
    const span = spanOf(node);
    if (type === 'array')
      return { kind: 'list', items: children.map((item) => build(item, depth + 1)), span, flow: true };
    if (type === 'object')
      return { kind: 'map', entries: children.flatMap((pair) => entry(pair, depth)), span, flow: true };
    const style = type === 'string' ? 'double' : 'plain';
    const exact = type === 'number' && exactSpellingOf(textAt(source, span));
    return { kind: 'scalar', value: node.value as Scalar, span, style, ...(exact && { exact }) };
  }

  function entry({ children: [key, value] = [] }: Node, depth: number): Entry[] {
    if (!key) return [];
    const missing: Node = { type: 'null', value: null, offset: key.offset + key.length, length: 0 };
    return [{ key: String(key.value), keySpan: spanOf(key), value: build(value ?? missing, depth + 1) }];
  }

  const errors: ParseError[] = [];
  const tree = parseTree(textAt(source, part), errors, { disallowComments: true });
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
