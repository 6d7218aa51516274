import { homedir } from 'node:os';
import * as l10n from '@vscode/l10n';
import { Emitter, TextDocuments, type Connection, type WorkspaceFolder } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { LiveProject } from '../api/live-project';
import { messageOf } from '../base/faults';
import { toCorePath } from '../base/paths';
import { BOM } from '../base/source';
import { pathOf } from './convert';
import { limitHeap } from './heap';
import { NewFolders } from './new-folders';

/** Tells the project of the editor's folders, buffers and file events. */
export class Files {
  /** Fires after the project changed, with the file that was typed in, if that was the cause. */
  readonly changed = new Emitter<string | undefined>();
  readonly project = new LiveProject({
    onChange: (typedIn) => void this.changed.fire(typedIn),
    onError: (error) => this.connection.console.error(messageOf(error)),
  });
  /** Settles when the latest full search has ended. */
  scanned: Promise<void> = Promise.resolve();
  isScanning = false;

  private readonly versions = new Map<string, number>();
  private includesUserSkills = false;
  private newFolders: NewFolders | undefined;

  constructor(private readonly connection: Connection) {
    const documents = new TextDocuments(TextDocument);
    documents.onDidChangeContent(({ document }) => this.typed(document));
    documents.onDidClose(({ document }) => this.closed(document));
    documents.onDidSave(({ document }) => this.changedOnDisk([document.uri]));
    documents.listen(connection);
    connection.onDidChangeWatchedFiles(({ changes }) =>
      this.changedOnDisk(changes.map((change) => change.uri)),
    );
  }

  versionOf(path: string): number | null {
    return this.versions.get(path) ?? null;
  }

  changeFolders(
    added: readonly Pick<WorkspaceFolder, 'uri'>[],
    removed: readonly WorkspaceFolder[] = [],
  ): void {
    const gone = removed.map(({ uri }) => pathOf(uri));
    const kept = this.project.paths.filter((folder) => !gone.includes(folder));
    if (gone.length > 0) this.newFolders?.clear();
    this.rescan([...kept, ...added.filter(({ uri }) => isFile(uri)).map(({ uri }) => pathOf(uri))]);
  }

  includeUserSkills(include: boolean): void {
    if (include === this.includesUserSkills) return;
    this.includesUserSkills = include;
    this.rescan();
  }

  rescan(folders = this.project.paths): void {
    this.project.setFolders(folders, this.includesUserSkills ? toCorePath(homedir()) : undefined);
    this.scanned = this.scanned.then(() => this.scan());
  }

  watchNewFolders(): void {
    this.newFolders = new NewFolders(this.project, (paths) => this.refresh(paths));
  }

  changedOnDisk(uris: readonly string[]): void {
    this.refresh(uris.filter(isFile).map(pathOf));
  }

  private refresh(paths: readonly string[]): void {
    const refresh = (): void => {
      this.newFolders?.follow(paths);
      this.project.refresh(paths);
    };
    // A search under way may already hold a listing that this change outdates.
    if (this.isScanning) void this.scanned.then(refresh);
    else refresh();
  }

  private async scan(): Promise<void> {
    this.isScanning = true;
    limitHeap(true);
    const progress = await this.connection.window.createWorkDoneProgress();
    progress.begin('Skilldesk', undefined, l10n.t('Reading skills'));
    await this.project
      .scan((found) => progress.report(l10n.t('Reading skills ({0} found)', found)))
      .catch((error: unknown) => this.connection.window.showErrorMessage(messageOf(error)));
    progress.done();
    limitHeap(this.project.isVeryLarge);
    this.newFolders?.watchFirstSkills();
    this.isScanning = false;
    this.changed.fire(undefined);
  }

  private typed(document: TextDocument): void {
    if (!isFile(document.uri)) return;
    const [path, text] = [pathOf(document.uri), document.getText()];
    this.versions.set(path, document.version);
    this.project.edit(path, text.startsWith(BOM) ? text.slice(1) : text);
  }

  private closed({ uri }: TextDocument): void {
    if (isFile(uri) && this.versions.delete(pathOf(uri))) this.project.close(pathOf(uri));
  }
}

function isFile(uri: string): boolean {
  return uri.startsWith('file:');
}
