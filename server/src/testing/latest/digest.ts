import { createHash } from 'node:crypto';

export function digestOf(data: unknown): string {
  return createHash('sha256')
    .update(JSON.stringify([data]))
    .digest('base64url');
}
