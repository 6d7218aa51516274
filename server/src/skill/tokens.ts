type Tokenizer = typeof import('gpt-tokenizer/encoding/o200k_base');

let tokenizer: Tokenizer | undefined;

/** Counts with OpenAI's `o200k_base`. The first call is slow, so prefer `exceedsTokens` where it will do. */
export function countTokens(text: string): number {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first use, and callers cannot wait
  tokenizer ??= require('gpt-tokenizer/encoding/o200k_base') as Tokenizer;
  return tokenizer.countTokens(text, { disallowedSpecial: new Set() });
}

export function exceedsTokens(text: string, limit: number): boolean {
  return Buffer.byteLength(text) > limit && countTokens(text) > limit;
}
