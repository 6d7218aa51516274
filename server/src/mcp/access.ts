import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

export interface Access {
  /** Required of every request, if set. */
  readonly token?: string;
  /** The pages that may call, beside those on this machine. */
  readonly origins: readonly string[];
}

export interface Refusal {
  readonly status: number;
  readonly message: string;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

export function refusalOf(
  { origin, host, authorization }: IncomingHttpHeaders,
  access: Access,
): Refusal | undefined {
  if (origin !== undefined && !isLocal(origin) && !access.origins.includes(origin))
    return { status: 403, message: 'This origin may not call the server. Allow it with --allow-origin.' };
  // A page whose name was pointed at this machine sends its own host, and at times no origin.
  if (!access.token)
    return isLocal(`http://${host}`)
      ? undefined
      : { status: 403, message: 'Without SKILLDESK_SERVE_TOKEN, the server answers only as localhost.' };
  const given = /^Bearer +(.+)$/i.exec(authorization ?? '')?.[1] ?? '';
  return timingSafeEqual(digestOf(given), digestOf(access.token))
    ? undefined
    : { status: 401, message: 'The token is missing or wrong. Send "Authorization: Bearer TOKEN".' };
}

/** What a browser needs before it lets a page call. Only a page that the user named gets it. */
export function corsHeadersOf(
  { origin, 'access-control-request-headers': asked = '' }: IncomingHttpHeaders,
  { origins }: Access,
): Record<string, string> | undefined {
  if (origin === undefined || !origins.includes(origin)) return undefined;
  return {
    'access-control-allow-origin': origin,
    'access-control-allow-methods': 'GET, POST, DELETE',
    'access-control-allow-headers': asked,
    'access-control-expose-headers': 'mcp-session-id',
    vary: 'origin',
  };
}

function isLocal(url: string): boolean {
  return URL.canParse(url) && isLoopback(new URL(url).hostname);
}

function digestOf(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
