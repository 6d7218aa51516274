import * as l10n from '@vscode/l10n';
import { compareText } from '../../base/order';
import { isJsonObject, type Json } from '../../formats/node';
import { parseJsonObject } from '../../formats/values';
import type { Turn } from '../../skill/tests/case';

const FORMAT_VERSION = 1;

/** A request restated, by a model that saw no skill, as the description of a skill that would serve it. */
export interface Intent {
  readonly text: string;
  /** Absent when the user gave the text. */
  readonly model?: string;
}

export interface Conversation {
  readonly query: string;
  readonly history?: readonly Turn[];
}

export interface IntentRecord extends Conversation {
  readonly intent: string;
  readonly model?: string;
}

export function keyOf({ query, history = [] }: Conversation): string {
  return JSON.stringify([query.trim(), ...history.map(({ role, text }) => [role, text.trim()])]);
}

/** The records, or why the text has none. */
export function parseIntents(text: string): { records: IntentRecord[]; fault?: string } {
  const { version, intents } = parseJsonObject(text) ?? {};
  if (typeof version === 'number' && version > FORMAT_VERSION)
    return { records: [], fault: l10n.t('A newer Skilldesk wrote it. Upgrade Skilldesk.') };
  if (version === FORMAT_VERSION && Array.isArray(intents) && intents.every(isRecord))
    return { records: intents as unknown as IntentRecord[] };
  return {
    records: [],
    fault: l10n.t('It is damaged. Restore it, or delete it and run "skilldesk intents --save".'),
  };
}

/** Of two records for one request, the later counts. They are sorted, so that a diff shows only what is new. */
export function serializeIntents(records: readonly IntentRecord[]): string {
  const intents = [...new Map(records.map((record) => [keyOf(record), record]))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, { query, history, intent, model }]) => ({
      query,
      history: history?.length ? history : undefined,
      intent,
      model,
    }));
  return `${JSON.stringify({ version: FORMAT_VERSION, intents }, undefined, 2)}\n`;
}

function isRecord(value: Json): boolean {
  const { query, intent, model = '', history = [] } = isJsonObject(value) ? value : {};
  const hasTexts = [query, model].every((text) => typeof text === 'string');
  const hasIntent = typeof intent === 'string' && intent.trim() !== '';
  return hasTexts && hasIntent && Array.isArray(history) && history.every(isTurn);
}

function isTurn(value: Json): boolean {
  return isJsonObject(value) && typeof value.role === 'string' && typeof value.text === 'string';
}
