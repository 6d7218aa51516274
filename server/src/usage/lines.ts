import fs from 'node:fs';

const MAX_LINE_BYTES = 16 * 2 ** 20;
const CHUNK_BYTES = 2 ** 19;
const NEWLINE = 10;

export interface Line {
  /** Undefined for a line that is too long to hold. */
  readonly content: Buffer | undefined;
  /** With its line break. */
  readonly bytes: number;
  /** False for a last line without a line break, which may still grow. */
  readonly isEnded: boolean;
}

export function isCompressed(file: string): boolean {
  return file.endsWith('.zst');
}

/** Streams a file's lines from a byte offset. */
export async function forEachLine(file: string, start: number, onLine: (line: Line) => void): Promise<void> {
  let pieces: Buffer[] = [];
  let bytes = 0;
  const add = (piece: Buffer): void => {
    bytes += piece.length;
    if (bytes <= MAX_LINE_BYTES) pieces.push(piece);
  };
  const end = (isEnded: boolean): void => {
    const [only] = pieces.length === 1 ? pieces : [];
    const content = bytes > MAX_LINE_BYTES ? undefined : (only ?? Buffer.concat(pieces));
    onLine({ content, bytes, isEnded });
    [pieces, bytes] = [[], 0];
  };
  const split = (data: Uint8Array): void => {
    let rest = Buffer.from(data.buffer, data.byteOffset, data.length);
    for (let at = rest.indexOf(NEWLINE); at >= 0; at = rest.indexOf(NEWLINE)) {
      add(rest.subarray(0, at + 1));
      end(true);
      rest = rest.subarray(at + 1);
    }
    add(rest);
  };
  const zstd = isCompressed(file) ? new (await import('fzstd')).Decompress(split) : undefined;
  // A pipe has no offsets, not even 0.
  for await (const chunk of fs.createReadStream(file, {
    start: start || undefined,
    highWaterMark: CHUNK_BYTES,
  })) {
    if (zstd) zstd.push(chunk as Buffer);
    else split(chunk as Buffer);
  }
  zstd?.push(new Uint8Array(), true);
  if (bytes > 0) end(false);
}
