import { copyOf, textAt, type SourceFile, type Span } from '../base/source';
import { entriesOf, nodesIn, type DataDocument, type Entry, type SyntaxFault } from '../formats/node';
import { parseData } from '../formats/parse';

/**
 * The frontmatter as its author meant it, even where hosts would not accept it. How each host
 * really parses the file is in its profile.
 */
export interface Frontmatter extends DataDocument {
  /** The opening fence's line. Hosts want it at offset 0. */
  readonly opening: Span;
  /** Undefined while there is no closing fence; the keys are then read up to the first blank line. */
  readonly closing: Span | undefined;
}

// Blank lines, comments and a title above the fence are mistakes worth naming, so look past them.
const OPENING = /^((?:[ \t]*(?:#.*|<!--.*-->[ \t]*)?(?:\r\n|\n)){0,8}[ \t]*?)(---[ \t]*)(?:\r?\n|$)/;
const KEY_LINE = /^(?:[ \t]*(?:#.*)?\r?\n)*[ \t]*["']?[\w-]+["']?[ \t]*[:：]/;
/** A key whose colon YAML does not see. A later ": " on the line makes that valid YAML, with a far longer key. */
const RUN_ON_KEY = /^(?:[a-z_$][\w.-]* *：|(?:name|description):)/;
/** Below a key without a value, these spaces were meant to indent. YAML reads them as part of a key of its own. */
const ODD_INDENT = /(?<=:[ \t]*\r?\n *)[\u00A0\u3000]/y;

type Fences = Pick<Frontmatter, 'opening' | 'closing' | 'span'>;

export function readFrontmatter(source: SourceFile): Frontmatter | undefined {
  const fences = fencesOf(source);
  if (!fences) return undefined;
  const head = { ...source, text: copyOf(source.text.slice(0, fences.span.end)) };
  const document = parseData(head, 'yaml', fences.span);
  const isSound =
    document.root?.kind === 'map'
      ? document.faults.length === 0 && runOnKeys(document).length === 0
      : !document.root;
  const { format, span, root, faults } = isSound ? document : recover(document);
  return { source, format, span, root, faults, opening: fences.opening, closing: fences.closing };
}

/** Where the frontmatter lies, without parsing it. */
export function fencesOf({ text }: SourceFile): Fences | undefined {
  const [matched, above = '', fence = ''] = OPENING.exec(text) ?? [];
  if (matched === undefined) return undefined;
  const start = matched.length;
  // Below a title, `---` with no key after it is a horizontal rule.
  if (above.trim() && !KEY_LINE.test(text.slice(start, start + 1000))) return undefined;
  const closing = findLine(text, /^---[ \t]*$/gm, start);
  const end = (closing ?? findLine(text, /(?<=\n)[ \t]*\r?\n/g, start))?.start ?? text.length;
  const opening = { start: above.length, end: above.length + fence.length };
  return { opening, closing, span: { start, end } };
}

export function bodyStartOf(fences: Fences | undefined): number {
  return fences ? (fences.closing?.end ?? fences.span.end) : 0;
}

function findLine(text: string, pattern: RegExp, from: number): Span | undefined {
  pattern.lastIndex = from;
  const match = pattern.exec(text);
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

/** Reads each top-level key on its own, so that one mistake gives one fault and hides no other key. */
function recover(document: DataDocument): DataDocument {
  const { source, span } = document;
  const entries: Entry[] = [];
  const faults: SyntaxFault[] = [];
  for (const block of topLevelBlocks(source, span)) {
    const parsed = parseData(source, 'yaml', block);
    const { root } = parsed;
    const blockFaults = parsed.faults.length > 0 ? parsed.faults : runOnKeys(parsed);
    const isEntry = root?.kind === 'map' && !root.flow;
    if (blockFaults.length === 0 && (isEntry || !root)) {
      entries.push(...entriesOf(root));
      continue;
    }
    const fault = blockFaults[0] ?? { code: 'NOT_A_KEY', message: 'Expected a key and a colon', span: block };
    const intended = intendedText(source, block);
    // An alias may refer to an anchor under another key, which this block alone cannot see.
    const sound = fault.code === 'BAD_ALIAS' && soundEntryIn(document, block);
    entries.push(...(sound ? [sound] : intended ? [intended] : isEntry ? root.entries.slice(0, 1) : []));
    if (!sound) faults.push({ ...fault, block });
  }
  const root = { kind: 'map', entries, span, flow: false } as const;
  return { ...document, root, faults: faults.length > 0 ? faults : document.faults };
}

function runOnKeys({ source, span, root }: DataDocument): SyntaxFault[] {
  if (!/[：\u00A0\u3000]|^(?:name|description):\S/m.test(textAt(source, span))) return [];
  return [...nodesIn(root)]
    .flatMap((node) => (node.kind === 'map' && !node.flow ? node.entries : []))
    .filter(({ keySpan }) => {
      ODD_INDENT.lastIndex = keySpan.start;
      return RUN_ON_KEY.test(textAt(source, keySpan)) || ODD_INDENT.test(source.text);
    })
    .map(({ keySpan }) => ({ code: 'RUN_ON_KEY', message: 'Expected a colon and a space', span: keySpan }));
}

function soundEntryIn({ root, faults }: DataDocument, block: Span): Entry | undefined {
  const isInBlock = ({ start }: Span): boolean => block.start <= start && start < block.end;
  if (faults.some((fault) => isInBlock(fault.span))) return undefined;
  return entriesOf(root).find((entry) => isInBlock(entry.keySpan));
}

/** A block runs from one unindented `key:` line to the next. */
function topLevelBlocks(source: SourceFile, span: Span): Span[] {
  const keyLines = textAt(source, span).matchAll(/^["']?\w[\w.-]*["']?[ \t]*(?::(?!\/\/)|：)/gm);
  const starts = [...new Set([0, ...Array.from(keyLines, (line) => line.index)])].map(
    (at) => span.start + at,
  );
  return starts
    .map((start, position) => {
      const lines = source.text.slice(start, starts[position + 1] ?? span.end);
      return { start, end: start + lines.trimEnd().length };
    })
    .filter((block) => block.end > block.start);
}

/** Takes everything after the key's colon as the text that its author wanted, unless it is a nested structure. */
function intendedText(source: SourceFile, block: Span): Entry | undefined {
  const lines = textAt(source, block);
  const [head, key = ''] = /^(\w[\w.-]*)[ \t]*[:：]\s*/.exec(lines) ?? [];
  if (head === undefined) return undefined;
  // Unindented comments at the end belong to the next key.
  const written = lines
    .slice(head.length)
    .split(/\r?\n#/, 1)
    .join('')
    .trimEnd();
  if (head.includes('\n') && /^(- |["']?[\w$.-]+["']?:(\s|$))/.test(written)) return undefined;
  const value = written
    .replace(/^[>|][-+]?\s*\n/, '')
    .replace(/^(["'])([^]*)\1$/, '$2')
    .split('\n')
    .map((line) => line.trim())
    .join(' ');
  const start = block.start + head.length;
  return {
    key,
    keySpan: { start: block.start, end: block.start + key.length },
    value: { kind: 'scalar', value, span: { start, end: start + written.length }, style: 'plain' },
  };
}
