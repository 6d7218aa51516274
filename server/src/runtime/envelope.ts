import * as l10n from '@vscode/l10n';
import { isMap, stringifyExact } from '../formats/exact';
import type { Json, JsonObject } from '../formats/node';
import { shorten } from '../base/shorten';

/** A printed result, whichever envelope it came in, if any. */
export interface ScriptResult {
  readonly printed: Json;
  readonly isSuccess: boolean;
  readonly data: Json;
  /** The keys that report its failure. A case expects the failure by naming one of them. */
  readonly failureKeys: readonly string[];
  readonly code?: string;
  readonly message?: string;
  /** Absent unless the script says. */
  readonly isRetryable?: boolean;
}

const MAX_QUOTED_LENGTH = 300;

const FLAG_KEYS = ['success', 'ok', 'isSuccess'];
const CODE_KEYS = ['code', 'status', 'statusCode', 'status_code', 'error_code', 'errorCode', 'errcode'];
const MESSAGE_KEYS = ['message', 'msg', 'errmsg', 'error_message', 'errorMessage', 'reason', 'detail'];
const STATUS_KEYS = [...FLAG_KEYS, ...CODE_KEYS, 'error', 'errors', 'isError', ...MESSAGE_KEYS];
const ENVELOPE_KEYS = [...STATUS_KEYS, 'data', 'result', 'body', 'headers', 'meta', 'details', 'retryable'];

const SUCCESS = /^(0|2\d\d|ok|success(ful)?|succeeded|成功)$/i;
const FAILURE = /^(err(or(ed)?)?|fail(ed|ure)?|fatal|exception|失败|错误)$/i;
// These are just as usual in data, such as an area code or a rejected claim.
const FAILURE_IN_ENVELOPE =
  /^(-?\d+$|e_?\d|e_|not?[ _-]|bad[ _-])|(?<![a-z])err|error|fail|invalid|missing|time(d[ _-]?)?out|denied|rejected|refused|forbidden|unauthori[sz]ed|unavailable|unsupported|notfound/i;

/** `hasNonZeroExit` makes ambiguous keys, such as `code`, count as an envelope's rather than as data. */
export function openEnvelope(printed: Json, hasNonZeroExit = false): ScriptResult {
  if (!isMap(printed)) return { printed, isSuccess: true, data: printed, failureKeys: [] };
  const fields = withUsualKeys(printed);
  const isEnvelope = hasOnlyEnvelopeKeys(fields) || ['data', 'message', 'msg'].some((key) => key in fields);
  const isSuccess = fields.success === true || !reportsFailure(fields, isEnvelope || hasNonZeroExit);
  // A failure counts in any spelling, but only the documented keys take the data out of a result.
  const isWrapped = hasOnlyEnvelopeKeys(printed) || !isSuccess || reportsSuccess(printed);
  const [{ error }, { data = printed }] = [fields, printed];
  const details: JsonObject = isMap(error) ? withUsualKeys(error) : { message: error ?? null };
  const firstText = (keys: readonly string[]): string | undefined =>
    [details, fields].flatMap((part) => keys.map((key) => textOf(part[key]))).find(Boolean);
  return {
    printed,
    isSuccess,
    data: isWrapped ? data : printed,
    failureKeys: isSuccess ? [] : failureKeysOf(printed),
    code: isWrapped ? firstText(CODE_KEYS) : undefined,
    message: firstText(MESSAGE_KEYS),
    isRetryable: [details.retryable, fields.retryable].find((flag) => typeof flag === 'boolean'),
  };
}

export function describeFailure({ printed, code, message }: ScriptResult): string {
  const said = [code, message].filter(Boolean).join(': ') || stringifyExact(printed);
  return l10n.t('The script reported a failure ({0}).', shorten(said, MAX_QUOTED_LENGTH));
}

/** Go, C# and PowerShell print `Success` or `ErrorCode`. Undefined for a key that no envelope has. */
function usualKeyOf(written: string): string | undefined {
  if (ENVELOPE_KEYS.includes(written)) return written;
  const letters = written.replace(/[_-]/g, '').toLowerCase();
  return /^[a-z]/i.test(written) ? ENVELOPE_KEYS.find((key) => key.toLowerCase() === letters) : undefined;
}

function withUsualKeys(printed: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(printed).map(([written, value]) => {
      const key = usualKeyOf(written) ?? written;
      return [Object.hasOwn(printed, key) ? written : key, value];
    }),
  );
}

function hasOnlyEnvelopeKeys(printed: JsonObject): boolean {
  return Object.keys(printed).every((key) => ENVELOPE_KEYS.includes(key));
}

function failureKeysOf(printed: JsonObject): string[] {
  return STATUS_KEYS.flatMap((key) =>
    Object.keys(printed).filter(
      (written) => usualKeyOf(written) === key && isPartOfFailure(key, printed[written]),
    ),
  );
}

function reportsFailure(printed: JsonObject, isEnvelope: boolean): boolean {
  const { error, errors, isError } = printed;
  if (isError === true) return true;
  const codes = CODE_KEYS.map((key) => textOf(printed[key])).filter((code) => !SUCCESS.test(code));
  if (FLAG_KEYS.some((key) => isFalse(printed[key])) || codes.some((code) => FAILURE.test(code))) return true;
  // Beside other data, a number under `error` is a measurement.
  if (isFilled(error) && (isEnvelope || typeof error !== 'number')) return true;
  if (!isEnvelope) return false;
  return (
    printed.success === 0 ||
    codes.some((code) => FAILURE_IN_ENVELOPE.test(code)) ||
    (isFilled(errors) && !isFilled(printed.data) && !reportsSuccess(printed))
  );
}

function reportsSuccess(printed: JsonObject): boolean {
  return (
    FLAG_KEYS.some((key) => printed[key] === true) ||
    CODE_KEYS.some((key) => SUCCESS.test(textOf(printed[key])))
  );
}

function isPartOfFailure(key: string, value: Json | undefined): boolean {
  if (FLAG_KEYS.includes(key)) return isFalse(value) || value === 0;
  return isFilled(value) && !SUCCESS.test(textOf(value));
}

function isFalse(value: Json | undefined): boolean {
  return value === false || /^false$/i.test(textOf(value));
}

/** Many scripts print `error` on success too, with nothing in it. */
function isFilled(value: Json | undefined): boolean {
  return typeof value === 'object' && value ? Object.values(value).some(isFilled) : Boolean(value);
}

function textOf(value: Json | undefined): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
}
