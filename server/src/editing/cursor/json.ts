import { getLocation } from 'jsonc-parser';
import { lineAround, type SourceFile, type Span } from '../../base/source';
import { wordEnd, type Cursor } from './cursor';

export function jsonCursor(source: SourceFile, region: Span, offset: number): Cursor | undefined {
  const { text } = source;
  const lineStart = Math.max(region.start, lineAround(source, offset).start);
  const opening = openQuoteIn(text, lineStart, offset);
  let start = opening === undefined ? offset : opening + 1;
  while (opening === undefined && start > lineStart && /[\w$-]/.test(text.charAt(start - 1))) start--;

  const before = text.slice(region.start, opening ?? start);
  const last = before.trimEnd().at(-1) ?? '';
  const followsValue = !'{[,:'.includes(last);
  // On a new line, the comma after the last value is often still to be typed.
  if (followsValue && text.slice(lineStart, opening ?? start).trim()) return undefined;
  const probe = `${before}${followsValue ? ',' : ''}""`;
  const { path, isAtPropertyKey } = getLocation(probe, probe.length - 1);
  if (path.length === 0) return undefined;
  // After `{}` in a list, the library still expects a key.
  const isKey = isAtPropertyKey && typeof path.at(-1) === 'string';
  return {
    path: isKey ? path.slice(0, -1) : path,
    mayBeKey: isKey,
    mayBeValue: !isKey,
    word: { start, end: wordEnd(text, offset, opening === undefined ? /^[\w$-]*/ : /^[^\s",:}\]]*/) },
    quote: opening === undefined ? '' : '"',
    isFlow: true,
  };
}

function openQuoteIn(text: string, start: number, end: number): number | undefined {
  let opening: number | undefined;
  for (let at = start; at < end; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '"') opening = opening === undefined ? at : undefined;
  }
  return opening;
}
