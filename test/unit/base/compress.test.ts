import { expect, it, vi } from 'vitest';
import { compressText } from '../../../server/src/base/compress';
import { derivedFromText } from '../../../server/src/base/derived';
import { sourceFrom } from '../../../server/src/base/source';

const isCompressed = (source) => 'get' in Object.getOwnPropertyDescriptor(source, 'text');

it('reads back every text, however often it was compressed and whatever was read in between', () => {
  const texts = Array.from({ length: 100 }, (_, n) => `# ${n} 行李清单 🧳\r\n\uFEFFé\0`.repeat(200));
  const sources = texts.map((text) => sourceFrom('/a.md', text));
  for (let round = 0; round < 2; round++) {
    sources.forEach(compressText);
    expect(sources.every(isCompressed)).toBe(true);
    expect(sources.map((source) => ({ ...source }).text)).toEqual(texts);
  }
});

it('keeps a text that UTF-8 cannot hold', () => {
  const text = 'half \uD83E '.repeat(200);
  const source = sourceFrom('/a.md', text);
  compressText(source);
  expect(source.text).toBe(text);
});

it('drops what was derived from that text alone', () => {
  const compute = vi.fn(({ text }) => text.length);
  const lengthOf = derivedFromText(compute);
  const [dropped, kept] = [sourceFrom('/a.md', 'a'.repeat(2000)), sourceFrom('/b.md', 'b')];
  expect([lengthOf(dropped), lengthOf(kept)]).toEqual([2000, 1]);
  compressText(dropped);
  expect([lengthOf(dropped), lengthOf(kept)]).toEqual([2000, 1]);
  expect(compute.mock.calls.map(([{ path }]) => path)).toEqual(['/a.md', '/b.md', '/a.md']);
});
