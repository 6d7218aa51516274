import { isJsonObject, type Json, type JsonObject } from '../../skill/data/node';

/** A printed result, whichever of the three envelopes it came in. */
export interface ScriptResult {
  readonly printed: Json;
  readonly isSuccess: boolean;
  readonly data: Json;
  readonly code?: string;
  readonly message?: string;
}

export function openEnvelope(printed: Json): ScriptResult {
  if (!isJsonObject(printed)) return { printed, isSuccess: true, data: printed };
  const { success, code, status, error, data = printed } = printed;
  const failure: Partial<JsonObject> = isJsonObject(error) ? error : { message: error };
  const isSuccess =
    typeof success === 'boolean'
      ? success
      : typeof code === 'number'
        ? code === 200
        : typeof status !== 'string' || status === 'ok';
  const text = (value: Json | undefined): string | undefined =>
    typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
  return {
    printed,
    isSuccess,
    data,
    code: text(failure.code ?? code ?? status),
    message: text(failure.message ?? printed.message),
  };
}
