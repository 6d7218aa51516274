import fs from 'node:fs';
import path from 'node:path';
import * as l10n from '@vscode/l10n';
import { derived } from '../../base/derived';
import { describeReadFault, UserError } from '../../base/faults';
import { childPath, isInside, selfAndParents } from '../../base/paths';
import { derivedFrom } from '../../project/derived';
import type { Registry } from '../../project/registry';
import { replyFolder } from '../models/cache';
import { writeCacheFile } from '../models/cache-file';
import {
  keyOf,
  parseIntents,
  serializeIntents,
  type Conversation,
  type Intent,
  type IntentRecord,
} from './format';

export const INTENTS_FILE = 'skilldesk.intents.json';

/** The intents at hand. The same object for as long as they stay the same. */
export interface Intents {
  /** Throws when a committed file cannot be read, as results would quietly differ without it. */
  of(conversation: Conversation): Intent | undefined;
  readonly fault?: string;
}

interface IntentsFile {
  readonly path: string;
  readonly records: readonly IntentRecord[];
  readonly fault?: string;
}

export const NO_INTENTS: Intents = { of: () => undefined };

/** A committed intent counts before a cached one, so that every machine ranks alike. */
export function intentsOf(registry: Registry): Intents {
  return merged(intentsFilesOf(registry), cachedRecords());
}

/** The committed files from each root up to its project's folder, nearest first. */
export const intentsFilesOf = derivedFrom('layout', ({ roots, workspace }): IntentsFile[] => {
  const folders = roots
    .filter(({ scope }) => scope === 'project')
    .flatMap((root) => [...selfAndParents(root.path)].filter((folder) => isInside(root.boundary, folder)));
  return [...new Set(folders)].flatMap((folder) => {
    const source = workspace.read(childPath(folder, INTENTS_FILE));
    if (!source) return [];
    const { records, fault: damage } = parseIntents(source.text);
    const reason = source.fault ? describeReadFault(source.fault) : damage;
    const fault = reason && l10n.t('The intents in {0} cannot be read. {1}', source.path, reason);
    return { path: source.path, records, fault };
  });
});

export function cacheIntents(records: readonly IntentRecord[]): void {
  writeCacheFile(cacheFile(), serializeIntents([...cachedRecords(), ...records]));
}

/** `known` with these records in front. */
export function withRecords(known: Intents, records: readonly IntentRecord[]): Intents {
  const byKey = new Map(
    records.map((record) => [keyOf(record), { text: record.intent, model: record.model }]),
  );
  return { of: (conversation) => byKey.get(keyOf(conversation)) ?? known.of(conversation) };
}

const merged = derived((files: readonly IntentsFile[], cached: readonly IntentRecord[]): Intents => {
  const fault = files.find((file) => file.fault)?.fault;
  if (fault === undefined) {
    const records = [...cached, ...files.toReversed().flatMap((file) => file.records)];
    return records.length > 0 ? withRecords(NO_INTENTS, records) : NO_INTENTS;
  }
  return {
    fault,
    of() {
      throw new UserError(fault);
    },
  };
});

function cacheFile(): string {
  return path.join(replyFolder(), 'intents.json');
}

let lastRead: { stamp: string; records: readonly IntentRecord[] } = { stamp: '', records: [] };

/** Another process may have added to the file. A missing or damaged one is empty. */
function cachedRecords(): readonly IntentRecord[] {
  const file = cacheFile();
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    const stamp = stats ? [file, stats.ino, stats.mtimeMs, stats.size].join() : '';
    if (stamp !== lastRead.stamp)
      lastRead = { stamp, records: stats ? parseIntents(fs.readFileSync(file, 'utf8')).records : [] };
  } catch {
    lastRead = { stamp: '', records: [] };
  }
  return lastRead.records;
}
