import type { RouteRequest } from '../engines/routing/types';
import { parseJsonObject } from '../formats/values';
import type { Turn } from '../skill/tests/case';
import { isJsonObject, type Json } from '../formats/node';
import { UserError } from '../base/faults';

const LINE_ADVICE = 'Write one {"query": "..."} on each line.';

export interface QueryLine extends RouteRequest {
  /** The skill that should take it; null for none. */
  readonly expect?: string | null;
}

/** JSON Lines, parsed whole, so that a bad line is found before any request is paid for. `file` is for messages. */
export function parseQueries(text: string, file: string): QueryLine[] {
  const requests = text
    .split('\n')
    .flatMap((line, index) => (line.trim() ? [requestIn(line, `${file}:${index + 1}`)] : []));
  if (requests.length === 0) throw new UserError(`${file} has no queries. ${LINE_ADVICE}`);
  return requests;
}

function requestIn(line: string, place: string): QueryLine {
  const record = parseJsonObject(line);
  if (!record) throw new UserError(`${place} is not one JSON object. ${LINE_ADVICE}`);
  const { query, history, intent = null, expect } = record;
  if (typeof query !== 'string' || !query.trim())
    throw new UserError(`${place} has no query. ${LINE_ADVICE}`);
  if (intent !== null && typeof intent !== 'string')
    throw new UserError(
      `${place} has an "intent" that is not text. Write it as one string, or leave it out.`,
    );
  if (expect !== undefined && expect !== null && (typeof expect !== 'string' || !expect.trim()))
    throw new UserError(`${place} has a bad "expect". Give the name of one skill, or "none".`);
  return {
    query,
    history: [history ?? []].flat().map((turn) => turnIn(turn, place)),
    intent: intent?.trim() ? { text: intent.trim() } : undefined,
    expect: expect && expect.trim(),
  };
}

function turnIn(turn: Json, place: string): Turn {
  if (typeof turn === 'string') return { role: 'user', text: turn };
  const { role, content } = isJsonObject(turn) ? turn : {};
  if ((role === 'user' || role === 'assistant') && typeof content === 'string')
    return { role, text: content };
  throw new UserError(
    `${place} has a bad turn in "history". Write each as {"role": "user" or "assistant", "content": "..."}.`,
  );
}
