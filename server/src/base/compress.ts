import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { forgetDerivedFromText } from './derived';
import type { SourceFile } from './source';

/** A shorter text saves less than its accessor costs. */
const MIN_LENGTH = 1000;
const MAX_RECENT = 32;

const recent = new Map<string, string>();

/** Keeps the text compressed and inflates it when it is read. Drops what was derived from it. */
export function compressText(source: SourceFile): void {
  forgetDerivedFromText(source);
  const { value } = Object.getOwnPropertyDescriptor(source, 'text') as TypedPropertyDescriptor<string>;
  // Half an emoji, which only unsaved text can hold, would not survive UTF-8.
  if (value === undefined || value.length < MIN_LENGTH || /\p{Cs}/u.test(value)) return;
  // A string, since the buffer is a view of a far larger one.
  const deflated = deflateRawSync(value).toString('latin1');
  Object.defineProperty(source, 'text', { get: inflating(deflated) });
}

function inflating(deflated: string): () => string {
  return () => {
    let text = recent.get(deflated);
    if (text === undefined) {
      if (recent.size >= MAX_RECENT) recent.clear();
      recent.set(deflated, (text = inflateRawSync(Buffer.from(deflated, 'latin1')).toString()));
    }
    return text;
  };
}
