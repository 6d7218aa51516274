import type { FailureKind } from './errors';

// Providers agree on few status codes, so their wording decides first.
const OVERFLOW =
  /context.(length|size|window)|prompt is too long|too many (input )?tokens|range of input length|token limit|maximum number of tokens/i;
const NO_CREDIT = /insufficient.(quota|balance|credits)|credit.balance|usage limits|arrearage/i;
// DashScope words its limit of tokens per minute as a lack of quota, and links to this section of its manual.
const TOKEN_RATE = /^(?!.*free allocated).*(#token-limit|allocated quota exceeded)/is;
const NO_TOOLS = /not support (tool|function)|support tool use|tool choice requires|requires --jinja/i;
const NOT_THE_KEY = /moderation|flagged|guardrail|country, region/i;
const UNKNOWN_MODEL = /model.not.(found|exist)|not a valid model/i;

/** What an endpoint's refusal means. Without a status, only its text is known. */
export function failureKindOf(status: number | undefined, text: string): FailureKind {
  if (status === 401) return 'key';
  if (status === 407) return 'proxy';
  if (status === 429 && TOKEN_RATE.test(text)) return 'rate-limit';
  if (status === 402 || NO_CREDIT.test(text)) return 'quota';
  if (status === 429) return 'rate-limit';
  if (status === 413 || OVERFLOW.test(text)) return 'context-overflow';
  if (NO_TOOLS.test(text)) return 'no-tools';
  if (status === 403 && !NOT_THE_KEY.test(text)) return 'key';
  if (status === 404 || UNKNOWN_MODEL.test(text)) return 'not-found';
  if (status === 408) return 'timeout';
  return status !== undefined && status >= 500 ? 'server' : 'refused';
}
