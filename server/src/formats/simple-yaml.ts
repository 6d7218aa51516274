import type { Span } from '../base/source';
import type { DataNode, Entry, ListNode, MapNode, Scalar, ScalarNode } from './node';

// Nearly all frontmatter is a few lines of `key: value`, and the `yaml` library needs longer for those
// than all rules together. This reads that subset into the same tree, and gives up on anything else.

const DOUBTFUL_CHARACTER =
  /[^\n\r\x20-\x7E\xA1-\u167F\u1681-\u1FFF\u200B-\u2027\u2030-\u205E\u2060-\uFEFE\uFF00-\uFFFD]|\r(?!\n)/;
const KEY = /^([A-Za-z][\w-]{0,99}):(?: +|$)/;
const DOUBTFUL_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`]|: | #|:$/;
const MAY_BE_TYPED = /^([-+.~][\w.+-]*|\d[\d._]*(e[-+]?\d+)?|0[box]\w+|null|true|false)$/i;
const MAX_DEPTH = 10;

interface Line {
  readonly indent: number;
  /** Without the spaces around it; empty for a blank line. */
  readonly content: string;
  readonly start: number;
  readonly hasTrailingSpace: boolean;
}

export function readSimpleYaml(text: string, offset: number): MapNode | undefined {
  if (DOUBTFUL_CHARACTER.test(text)) return undefined;
  const reader = new Reader(linesOf(text, offset));
  const root = reader.map(0, 0);
  return reader.peek() ? undefined : root;
}

function linesOf(text: string, offset: number): Line[] {
  let start = offset;
  return text.split('\n').map((raw) => {
    let indent = 0;
    let end = raw.endsWith('\r') ? raw.length - 1 : raw.length;
    const hasTrailingSpace = raw[end - 1] === ' ';
    while (raw[indent] === ' ') indent++;
    while (end > indent && raw[end - 1] === ' ') end--;
    const line = { indent, content: raw.slice(indent, end), start: start + indent, hasTrailingSpace };
    start += raw.length + 1;
    return line;
  });
}

class Reader {
  private position = 0;

  constructor(private readonly lines: readonly Line[]) {}

  /** The next line that is not blank. */
  peek(): Line | undefined {
    while (this.lines[this.position]?.content === '') this.position++;
    return this.lines[this.position];
  }

  map(indent: number, depth: number): MapNode | undefined {
    const entries: Entry[] = [];
    for (let line = this.peek(); line?.indent === indent; line = this.peek()) {
      const [head, key = ''] = KEY.exec(line.content) ?? [];
      if (head === undefined || MAY_BE_TYPED.test(key)) return undefined;
      this.position++;
      const value = this.value(line.content.slice(head.length), line.start + head.length, indent, depth);
      if (!value) return undefined;
      entries.push({ key, keySpan: { start: line.start, end: line.start + key.length }, value });
    }
    const span = spanning(entries[0]?.keySpan, entries.at(-1)?.value.span);
    // A copy has none of the spare room that `push` leaves.
    return span && { kind: 'map', entries: entries.slice(), span, flow: false };
  }

  private value(written: string, start: number, indent: number, depth: number): DataNode | undefined {
    if (/^[>|]-?$/.test(written)) return this.block(written, start, indent);
    if (written.startsWith('[')) return flowList(written, start);
    if (written) return inlineScalar(written, start);
    const next = this.peek();
    if (!next || next.indent < indent || depth >= MAX_DEPTH) return undefined;
    if (next.content.startsWith('- ')) return this.list(next);
    return next.indent > indent ? this.map(next.indent, depth + 1) : undefined;
  }

  private list(first: Line): DataNode | undefined {
    const items: DataNode[] = [];
    for (
      let line = this.peek();
      line?.indent === first.indent && line.content[0] === '-';
      line = this.peek()
    ) {
      const item = /^- [^ ]/.test(line.content) && inlineScalar(line.content.slice(2), line.start + 2);
      if (!item) return undefined;
      items.push(item);
      this.position++;
    }
    const span = spanning({ start: first.start, end: first.start }, items.at(-1)?.span);
    return span && { kind: 'list', items, span, flow: false };
  }

  /** Only text of one indent, with no blank line in it. */
  private block(header: string, start: number, keyIndent: number): ScalarNode | undefined {
    const indent = this.lines[this.position]?.indent ?? 0;
    const parts: string[] = [];
    let end = start;
    for (let line; (line = this.lines[this.position])?.content && line.indent === indent; this.position++) {
      if (line.hasTrailingSpace) return undefined;
      parts.push(line.content);
      end = line.start + line.content.length;
    }
    const after = this.lines[this.position];
    if (indent <= keyIndent || parts.length === 0 || !after) return undefined;
    for (let at = this.position; this.lines[at]?.content === ''; at++)
      if (this.lines[at]?.indent) return undefined;
    const value = parts.join(header.startsWith('>') ? ' ' : '\n') + (header.endsWith('-') ? '' : '\n');
    return { kind: 'scalar', value, span: { start, end }, style: 'block' };
  }
}

/** Only one line of scalars with no comma or bracket in them. */
function flowList(written: string, start: number): ListNode | undefined {
  if (!/^\[[^[\]{}]*\]$/.test(written)) return undefined;
  const items: DataNode[] = [];
  let at = start + 1;
  for (const part of written === '[]' ? [] : written.slice(1, -1).split(',')) {
    const [, spaces = '', content = ''] = /^( *)(.*[^ ])?/.exec(part) ?? [];
    const item = content && inlineScalar(content, at + spaces.length);
    if (!item) return undefined;
    items.push(item);
    at += part.length + 1;
  }
  return { kind: 'list', items, span: { start, end: start + written.length }, flow: true };
}

function inlineScalar(written: string, start: number): ScalarNode | undefined {
  const scalar = (value: Scalar, style: ScalarNode['style']): ScalarNode => ({
    kind: 'scalar',
    value,
    span: { start, end: start + written.length },
    style,
  });
  const inner = written.slice(1, -1);
  const isQuotedBy = (quote: string): boolean =>
    written.length > 1 && written.startsWith(quote) && written.endsWith(quote);
  if (isQuotedBy("'"))
    return inner.replaceAll("''", '').includes("'")
      ? undefined
      : scalar(inner.replaceAll("''", "'"), 'single');
  if (isQuotedBy('"'))
    return /["\\]/.test(inner.replaceAll('\\"', ''))
      ? undefined
      : scalar(inner.replaceAll('\\"', '"'), 'double');
  if (written === 'true' || written === 'false') return scalar(written === 'true', 'plain');
  const isVersion = /^\d+\.\d+\.\d+$/.test(written);
  return DOUBTFUL_PLAIN.test(written) || (MAY_BE_TYPED.test(written) && !isVersion)
    ? undefined
    : scalar(written, 'plain');
}

function spanning(first: Span | undefined, last: Span | undefined): Span | undefined {
  return first && last && { start: first.start, end: last.end };
}
