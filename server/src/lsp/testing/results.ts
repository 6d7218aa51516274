import fs from 'node:fs/promises';
import path from 'node:path';
import { HOST_IDS } from '../../hosts/ids';
import { derived } from '../../base/derived';
import { STRATEGIES } from '../../engines/routing/types';
import { digestOf } from '../../testing/latest/digest';
import { ResultStore } from '../../testing/latest/store';
import { restoreResults, serializeResults } from '../../testing/latest/stored';
import type { RunOptions } from '../../testing/options';
import { cacheFolder } from '../../base/cache';
import { messageOf } from '../../base/faults';
import { writeSafely } from '../../base/write';
import type { Session } from '../session';

/** A workspace's results, and the file in the cache folder that keeps them over a reload. */
class SessionResults {
  readonly store: ResultStore;
  /** Settles once the stored results are back. */
  readonly restored: Promise<void>;
  unsavedScripts: readonly string[] = [];
  private readonly file: string;

  constructor(private readonly session: Session) {
    this.store = new ResultStore(session.registry, () => ({
      ...testSettingsOf(session),
      model: session.settings.model,
      embeddings: session.isTrusted ? session.settings.embeddings : undefined,
      unsavedScripts: this.unsavedScripts,
    }));
    const { workspaceFolders, rootUri } = session.client;
    const name = digestOf(workspaceFolders?.[0]?.uri ?? rootUri);
    this.file = path.join(cacheFolder(), 'results', `${name}.json`);
    this.restored = this.restore();
  }

  private async restore(): Promise<void> {
    try {
      await restoreResults(this.store, await fs.readFile(this.file, 'utf8'));
    } catch {
      // With no file or a damaged one, every case starts as not run.
    }
  }

  save(): void {
    try {
      writeSafely(this.file, serializeResults(this.store), { isCache: true });
    } catch (error) {
      this.session.connection.console.warn(messageOf(error));
    }
  }
}

const sessionResults = derived((session: Session) => new SessionResults(session));

export async function resultsOf(session: Session): Promise<SessionResults> {
  const results = sessionResults(session);
  await results.restored;
  return results;
}

/** The options of a run that come straight from the user's settings. */
export function testSettingsOf({ settings, isTrusted }: Session): RunOptions {
  const { host, strategy, runs, threshold, concurrency, alsoWithoutSkill } = settings.tests ?? {};
  return {
    ...{ runs, threshold, concurrency, alsoWithoutSkill },
    host: HOST_IDS.find((id) => id === host),
    strategy: STRATEGIES.find((name) => name === strategy),
    scripts: isTrusted ? (settings.scripts ?? {}) : undefined,
  };
}
