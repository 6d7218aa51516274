import * as l10n from '@vscode/l10n';
import { messageOf } from '../../base/faults';
import { embeddingsOf } from '../embeddings';
import type { Feature, Session } from '../session';

/** So that a description is sent when it is written, not at every keystroke. */
const PAUSE_MS = 1000;

export const overlap: Feature = {
  register(session) {
    const filler = new VectorFiller(session);
    session.files.changed.event(() => filler.restart());
    session.settingsChanged.event(() => filler.restart());
  },
};

/** Fetches the skills' vectors in the background, and has overlaps judged again when they are there. */
class VectorFiller {
  private timer: NodeJS.Timeout | undefined;
  private running: AbortController | undefined;
  private lastFailure: string | undefined;

  constructor(private readonly session: Session) {}

  restart(): void {
    clearTimeout(this.timer);
    this.running?.abort();
    this.timer = setTimeout(() => void this.fill(), PAUSE_MS).unref();
  }

  private async fill(): Promise<void> {
    const { registry, checker, files, publisher } = this.session;
    const { signal } = (this.running = new AbortController());
    try {
      await files.scanned;
      const embeddings = embeddingsOf(this.session);
      if (!embeddings && !checker.overlapInputs) return;
      checker.overlapInputs = await embeddings?.prepareOverlap(registry, signal);
      this.lastFailure = undefined;
      publisher.update();
    } catch (error) {
      if (!signal.aborted) this.report(messageOf(error));
    }
  }

  /** Once, although every later edit tries again. */
  private report(failure: string): void {
    if (failure === this.lastFailure) return;
    this.lastFailure = failure;
    this.session.connection.console.warn(
      l10n.t('Overlap is judged by words alone, as the embedding model failed. {0}', failure),
    );
  }
}
