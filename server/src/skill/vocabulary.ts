/**
 * OpenAI's `o200k_base` tokens in order of rank, each as one byte of length and then its bytes.
 * The build runs this once and ships the result as a file, which takes no time to load.
 */
export function packedVocabulary(): Uint8Array {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first use, and callers cannot wait
  const ranks = require('gpt-tokenizer/bpeRanks/o200k_base') as { default: (string | number[])[] };
  const tokens = ranks.default.map((token) => Buffer.from(token));
  return Buffer.concat(tokens.flatMap((token) => [Buffer.of(token.length), token]));
}
