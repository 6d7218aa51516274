import * as l10n from '@vscode/l10n';
import { useForOverlap } from '../../api/findings';
import { messageOf } from '../../base/faults';
import { chosenEmbedder } from '../engines';
import type { Session } from '../session';

/** So that a description is sent when it is written, not at every keystroke. */
const PAUSE_MS = 1000;

export function registerOverlap(session: Session): void {
  const loader = new EmbeddingLoader(session);
  session.files.changed.event(() => loader.restart());
  session.settingsChanged.event(() => loader.restart());
}

/** Fetches the skills' embeddings in the background, and has overlaps judged again when they are there. */
class EmbeddingLoader {
  private timer: NodeJS.Timeout | undefined;
  private running: AbortController | undefined;
  private lastFailure: string | undefined;

  constructor(private readonly session: Session) {}

  restart(): void {
    clearTimeout(this.timer);
    this.running?.abort();
    this.timer = setTimeout(() => void this.load(), PAUSE_MS).unref();
  }

  private async load(): Promise<void> {
    const { project, files, publisher } = this.session;
    const { signal } = (this.running = new AbortController());
    try {
      await files.scanned;
      if (!(await useForOverlap(project, chosenEmbedder(this.session), signal))) return;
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
