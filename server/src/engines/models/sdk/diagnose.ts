import type { APICallError } from 'ai';
import { isJsonObject } from '../../../formats/node';
import { messageOf } from '../../../base/faults';
import { parseJsonObject } from '../../../formats/values';
import type { Endpoint } from '../endpoint';
import type { FailureKind } from '../errors';
import { failureKindOf } from '../failures';
import { proxyFor } from '../network';

const UNTRUSTED = /CERT|UNABLE_TO_VERIFY/;

export interface Failure {
  readonly kind: FailureKind;
  /** May quote the key. */
  readonly detail: string;
  readonly isTransient?: boolean;
  readonly retryAfterMs?: number;
}

/** Sends under the endpoint's time limit. Rejects only once cancelled. */
export async function attemptRequest<Reply>(
  { baseUrl, timeoutSeconds }: Endpoint,
  signal: AbortSignal | undefined,
  send: (signal: AbortSignal) => Promise<Reply>,
): Promise<Reply | Failure> {
  const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  try {
    return await send(signal ? AbortSignal.any([signal, timeout]) : timeout);
  } catch (error) {
    signal?.throwIfAborted();
    return timeout.aborted ? { kind: 'timeout', detail: `${timeoutSeconds} s` } : diagnose(error, baseUrl);
  }
}

/** A proxy or a server may quote the key. */
export function maskKey(detail: string, apiKey: string): string {
  return apiKey ? detail.replaceAll(apiKey, '[key]') : detail;
}

/** Reads what the SDK threw. */
function diagnose(error: unknown, baseUrl: string): Failure {
  // A proxy's address that cannot be used is thrown as it is.
  const isUnsent = error instanceof Error && /INVALID_(URL|ARG)$/.test(codeOf(error) ?? '');
  if (isUnsent && proxyFor(baseUrl)) return { kind: 'proxy', detail: messageOf(error) };
  if (!isCallError(error)) return { kind: 'malformed', detail: messageOf(error) };
  const { statusCode, responseBody = '', responseHeaders } = error;
  if (statusCode === undefined || (statusCode < 300 && error.isRetryable)) return diagnoseConnection(error);
  const body = parseJsonObject(responseBody);
  const { message, code } = isJsonObject(body?.error) ? body.error : { message: body?.error, code: null };
  // OpenRouter reports a provider's failure inside a reply with status 200.
  if (statusCode < 300 && !body?.error) return { kind: 'malformed', detail: responseBody };
  const status = statusCode < 300 && typeof code === 'number' ? code : statusCode;
  const kind = failureKindOf(status, responseBody);
  const said = [message, responseHeaders?.location, responseBody].find((text) => typeof text === 'string');
  return {
    kind,
    detail: said ? `HTTP ${status}: ${said}` : `HTTP ${status}`,
    isTransient: kind === 'server',
    retryAfterMs: retryAfterMs(responseHeaders?.['retry-after']),
  };
}

function isCallError(error: unknown): error is APICallError {
  return error instanceof Error && error.name === 'AI_APICallError';
}

function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

function diagnoseConnection(error: APICallError): Failure {
  const { url } = error;
  let cause: unknown = error;
  while (cause instanceof Error && cause.cause && !codeOf(cause)) cause = cause.cause;
  const code = codeOf(cause);
  // Node's own limit on waiting for a reply, five minutes.
  if (code === 'UND_ERR_HEADERS_TIMEOUT') return { kind: 'timeout', detail: '300 s' };
  const detail = `${new URL(url).origin}: ${code ?? messageOf(cause)}`;
  if (UNTRUSTED.test(code ?? '')) return { kind: 'certificate', detail };
  const isTransient = code === 'ECONNRESET' || code === 'UND_ERR_SOCKET';
  if (proxyFor(url)) return { kind: 'proxy', detail: messageOf(cause) || detail, isTransient };
  return { kind: 'unreachable', detail, isTransient };
}

/** The header holds seconds or a date. */
function retryAfterMs(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const waitMs = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}
