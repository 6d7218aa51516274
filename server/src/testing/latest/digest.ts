import { hash } from 'node:crypto';

export function digestOf(data: unknown): string {
  return hash('sha256', JSON.stringify([data]), 'base64url');
}
