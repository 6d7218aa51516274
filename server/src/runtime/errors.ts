import { messageOf, UserError } from '../base/faults';
import { describeFailure, type ScriptResult } from './envelope';
import { NotStarted, SkillFault } from './faults';

/** A failure as data. */
export interface CallError {
  /** The script's own, or one of those in docs/serving.md. */
  readonly code: string;
  readonly message: string;
  /** Whether the same call may succeed later. */
  readonly retryable: boolean;
  readonly retryAfterMs?: number;
}

const RETRYABLE_CODE =
  /^(408|429|50[234]|busy)$|time(d[ _-]?)?out|rate[ _-]?limit|too[ _-]?many[ _-]?requests|service[ _-]?unavailable/i;

export function errorOfResult(result: ScriptResult): CallError {
  const { code = 'failed', message = describeFailure(result), isRetryable } = result;
  return { code, message, retryable: isRetryable ?? RETRYABLE_CODE.test(code) };
}

export function errorOfThrown(thrown: unknown): CallError {
  const isCoded = thrown instanceof SkillFault || thrown instanceof NotStarted;
  const code = isCoded ? thrown.code : thrown instanceof UserError ? 'not_runnable' : 'internal_error';
  const retryAfterMs = thrown instanceof NotStarted ? thrown.retryAfterMs : undefined;
  return {
    code,
    message: messageOf(thrown).trim(),
    retryable: RETRYABLE_CODE.test(code),
    ...(retryAfterMs && { retryAfterMs }),
  };
}
