import { watchFile } from 'node:fs';
import type { Registry } from '../registry';
import { changeDetector } from '../derived';
import { UserError } from '../../base/faults';
import { commitsOf, registryAt, repositoriesOf } from './baseline';

const POLL_MS = 1000;

/** The skills at HEAD, read again only when HEAD has moved. */
export class LastCommit {
  private latest: Promise<Registry | undefined> | undefined;
  private readonly layoutChanged: () => boolean;
  private read: { key: string; registry: Promise<Registry> } | undefined;
  private readonly watched = new Set<string>();

  constructor(
    private readonly today: Registry,
    private readonly onMoved: () => void,
  ) {
    this.layoutChanged = changeDetector(today, 'layout');
  }

  /** Undefined without git, a repository or a first commit. Typing alone never starts git. */
  registry(): Promise<Registry | undefined> {
    if (this.layoutChanged()) this.latest = undefined;
    return (this.latest ??= this.load());
  }

  private async load(): Promise<Registry | undefined> {
    try {
      await this.watch();
      const commits = await commitsOf(this.today, 'HEAD');
      const key = JSON.stringify([commits, this.today.roots]);
      if (this.read?.key !== key) this.read = { key, registry: registryAt(this.today, commits) };
      return await this.read.registry;
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }

  /** A commit changes no file that an editor reports. */
  private async watch(): Promise<void> {
    for (const repository of repositoriesOf(this.today)) {
      if (this.watched.has(repository.folder)) continue;
      this.watched.add(repository.folder);
      watchFile(await repository.headLog(), { persistent: false, interval: POLL_MS }, () => {
        this.latest = undefined;
        this.onMoved();
      });
    }
  }
}
