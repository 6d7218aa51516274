import * as l10n from '@vscode/l10n';
import { UserError } from '../base/faults';
import { childPath } from '../base/paths';
import { checkWritable, writeSafely } from '../base/write';
import { serializeIntents, type Conversation } from '../engines/intents/format';
import { countBatches, restate, withoutIntent } from '../engines/intents/restate';
import {
  INTENTS_FILE,
  intentsFilesOf,
  intentsOf,
  NO_INTENTS,
  withRecords,
  type Intents,
} from '../engines/intents/store';
import { casesOf } from '../project/tests/find';
import type { Project } from './project';
import type { Engines, TestCase } from './types';

/** Those in the project's file and in the cache. */
export function knownIntents({ registry }: Project): Intents {
  const intents = intentsOf(registry);
  if (intents.fault) throw new UserError(intents.fault);
  return intents;
}

/**
 * The intents for a route or a run. With `wanted`, the chat model, if there is one, first writes those that are
 * missing. Where it is not said, an estimate uses those at hand, and a model's shortlist uses none.
 */
export async function intentsFor(
  project: Project,
  conversations: readonly Conversation[],
  { engines, wanted, signal }: { engines: Engines; wanted?: boolean; signal?: AbortSignal },
): Promise<Intents> {
  if (!(wanted ?? engines.router.isEstimate)) return NO_INTENTS;
  const known = knownIntents(project);
  if (!engines.chat) return known;
  return withRecords(known, await restate(engines.chat, withoutIntent(conversations, known), signal));
}

/** How many distinct requests have no intent, and no model to write one. */
export function countUnwritable(
  project: Project,
  conversations: readonly Conversation[],
  { chat }: Pick<Engines, 'chat'> = {},
): number {
  return chat ? 0 : withoutIntent(conversations, knownIntents(project)).length;
}

/** Writes one request's intent afresh, into the cache. */
export async function writeIntent(
  conversation: Conversation,
  { chat }: Engines,
  signal?: AbortSignal,
): Promise<void> {
  if (!chat) throw needsChat();
  await restate(chat, [conversation], signal);
}

function needsChat(): UserError {
  return new UserError(l10n.t('Writing intents needs a chat model. Choose one, and try again.'));
}

export function conversationsOf(cases: readonly TestCase[]): Conversation[] {
  return cases.flatMap((testCase) => ('query' in testCase ? testCase : []));
}

export interface IntentsPlan {
  /** Distinct test queries. */
  readonly queries: number;
  readonly missing: number;
  readonly requests: number;
}

export function planIntents(project: Project, refresh = false): IntentsPlan {
  const queries = testQueriesOf(project);
  const missing = refresh ? queries : withoutIntent(queries, knownIntents(project));
  return { queries: queries.length, missing: missing.length, requests: countBatches(missing) };
}

interface WriteIntentsOptions {
  readonly engines: Engines;
  /** Also puts them in the project's file, beside those that it holds. */
  readonly save?: boolean;
  /** Asks again for those that are known. */
  readonly refresh?: boolean;
  readonly signal?: AbortSignal;
}

/** Gives every test query an intent. Returns the file, if they were saved. */
export async function writeIntents(
  project: Project,
  { engines: { chat }, save, refresh, signal }: WriteIntentsOptions,
): Promise<{ written: number; file?: string }> {
  const queries = testQueriesOf(project);
  if (queries.length === 0)
    throw new UserError(
      l10n.t('No skill has test queries, so there are no intents to write. Add some first.'),
    );
  const known = knownIntents(project);
  const missing = refresh ? queries : withoutIntent(queries, known);
  if (!chat && missing.length > 0) throw needsChat();

  const within = project.registry.roots
    .filter(({ scope }) => scope === 'project')
    .map((root) => root.boundary);
  const [existing] = intentsFilesOf(project.registry);
  const file = existing?.path ?? childPath(within[0] ?? '', INTENTS_FILE);
  if (save) checkWritable(file, { within });
  const written = chat ? await restate(chat, missing, signal) : [];
  if (!save) return { written: written.length };

  const all = withRecords(known, written);
  const records = queries.flatMap(({ query, history }) => {
    const intent = all.of({ query, history });
    return intent ? { query, history, intent: intent.text, model: intent.model } : [];
  });
  writeSafely(file, serializeIntents([...(existing?.records ?? []), ...records]), { within });
  return { written: written.length, file };
}

function testQueriesOf({ registry, skills }: Project): Conversation[] {
  return withoutIntent(conversationsOf(skills.flatMap((skill) => casesOf(registry, skill))), NO_INTENTS);
}
