import type { IncomingMessage } from 'node:http';
import { Transform } from 'node:stream';
import { parseExact } from '../api/serve/tools';

// The SDK reads with `JSON.parse`, which would turn a long order number into another.

const MAX_MESSAGE_BYTES = 4 * 2 ** 20;
export const TOO_LONG = `A message may have at most ${MAX_MESSAGE_BYTES / 2 ** 20} MiB.`;

/** Passes on JSON Lines, with each number that a double would change marked as exact. */
export function exactLines(): Transform {
  let rest = Buffer.alloc(0);
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      rest = Buffer.concat([rest, chunk]);
      for (let end = rest.indexOf('\n'); end >= 0; end = rest.indexOf('\n')) {
        this.push(`${JSON.stringify(parsed(rest.subarray(0, end)))}\n`);
        rest = rest.subarray(end + 1);
      }
      done(rest.length > MAX_MESSAGE_BYTES ? new Error(TOO_LONG) : null);
    },
  });
}

/** Undefined when it is too long. */
export async function exactBody(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MAX_MESSAGE_BYTES) chunks.push(chunk);
  }
  return size > MAX_MESSAGE_BYTES ? undefined : parsed(Buffer.concat(chunks));
}

/** What does not parse stays text, which the SDK refuses. */
function parsed(bytes: Buffer): unknown {
  const text = new TextDecoder().decode(bytes);
  try {
    return parseExact(text);
  } catch {
    return text;
  }
}
