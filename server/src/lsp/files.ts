import { homedir } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as l10n from '@vscode/l10n';
import { Emitter, TextDocuments, type Connection, type WorkspaceFolder } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Registry } from '../project/registry';
import { projectRoot, siblingsRoot, userRoots, type Root } from '../project/roots';
import { SKILL_FILE } from '../skill/read';
import { disk } from '../base/disk';
import { messageOf } from '../base/faults';
import { OverlayWorkspace } from '../base/overlay';
import { isInside, nameOf, parentOf, toCorePath } from '../base/paths';
import { BOM } from '../base/source';
import { pathOf } from './convert';

const SLICE_MS = 15;

/** Keeps the registry in step with the editor's buffers and the disk. */
export class Files {
  private readonly overlay = new OverlayWorkspace(disk);
  readonly registry = new Registry(this.overlay, []);
  /** Fires after the registry changed, with the file that was typed in, if that was the cause. */
  readonly changed = new Emitter<string | undefined>();
  /** Settles when the latest full search has ended. */
  scanned: Promise<void> = Promise.resolve();
  isScanning = false;

  private readonly documents = new TextDocuments(TextDocument);
  private readonly open = new Map<string, TextDocument>();
  private folders: string[] = [];
  private includesUserSkills = false;

  constructor(private readonly connection: Connection) {
    this.documents.onDidChangeContent(({ document }) => this.typed(document));
    this.documents.onDidClose(({ document }) => this.closed(document));
    this.documents.onDidSave(({ document }) => this.changedOnDisk([document.uri]));
    this.documents.listen(connection);
    connection.onDidChangeWatchedFiles(({ changes }) =>
      this.changedOnDisk(changes.map((change) => change.uri)),
    );
  }

  get openPaths(): string[] {
    return [...this.open.keys()];
  }

  versionOf(path: string): number | null {
    return this.open.get(path)?.version ?? null;
  }

  changeFolders(
    added: readonly Pick<WorkspaceFolder, 'uri'>[],
    removed: readonly WorkspaceFolder[] = [],
  ): void {
    const gone = removed.map(({ uri }) => pathOf(uri));
    const come = added.filter(({ uri }) => isFile(uri)).map(({ uri }) => pathOf(uri));
    this.folders = [...this.folders.filter((folder) => !gone.includes(folder)), ...come];
    this.rescan();
  }

  includeUserSkills(include: boolean): void {
    if (include === this.includesUserSkills) return;
    this.includesUserSkills = include;
    this.rescan();
  }

  rescan(): void {
    this.registry.roots = this.roots();
    this.scanned = this.scanned.then(() => this.scan());
  }

  private async scan(): Promise<void> {
    this.isScanning = true;
    const progress = await this.connection.window.createWorkDoneProgress();
    progress.begin('Skilldesk', undefined, l10n.t('Reading skills'));
    try {
      let sliceStart = performance.now();
      for (const found of this.registry.scan()) {
        if (performance.now() - sliceStart < SLICE_MS) continue;
        progress.report(l10n.t('Reading skills: {0}', found));
        await nextTurn();
        sliceStart = performance.now();
      }
    } catch (error) {
      this.connection.window.showErrorMessage(messageOf(error));
    }
    progress.done();
    this.isScanning = false;
    this.changed.fire(undefined);
  }

  /** An open skill is checked even where the search does not go: outside the workspace, or ignored by git. */
  private roots(): Root[] {
    const workspace = this.folders.map((folder) => projectRoot(this.overlay, folder));
    const strays = this.openPaths.filter(
      (path) => nameOf(path) === SKILL_FILE && !this.registry.reaches(parentOf(path), workspace),
    );
    return [
      ...workspace,
      ...new Map(
        strays.map((path) => [parentOf(parentOf(path)), siblingsRoot(this.overlay, parentOf(path))]),
      ).values(),
      ...(this.includesUserSkills ? userRoots(this.overlay, toCorePath(homedir())) : []),
    ];
  }

  private typed(document: TextDocument): void {
    if (!isFile(document.uri)) return;
    const path = pathOf(document.uri);
    const isNew = !this.open.has(path);
    this.open.set(path, document);
    const text = document.getText();
    this.overlay.open(path, text.startsWith(BOM) ? text.slice(1) : text);
    if (isNew) this.followOpenFiles();
    this.update(() => this.registry.edited(path), path);
  }

  private closed({ uri }: TextDocument): void {
    const path = pathOf(uri);
    if (!isFile(uri) || !this.open.delete(path)) return;
    this.overlay.close(path);
    this.followOpenFiles();
    this.update(() => this.registry.edited(path));
  }

  changedOnDisk(uris: readonly string[]): void {
    const paths = uris
      .filter(isFile)
      .map(pathOf)
      .filter((path) => !/\/(\.git|node_modules|__pycache__)\//.test(path))
      .filter((path) =>
        this.registry.roots.some((root) => isInside(root.boundary, path) || isInside(path, root.path)),
      );
    if (paths.length === 0) return;
    // A search under way may already hold a listing that this change outdates.
    const refresh = (): void => this.update(() => this.registry.refresh(paths));
    if (this.isScanning) void this.scanned.then(refresh);
    else refresh();
  }

  private followOpenFiles(): void {
    this.update(() => this.registry.prefer(this.openPaths));
    const [before, after] = [this.registry.roots, this.roots()];
    const missingFrom = (others: readonly Root[]) => (root: Root) =>
      !others.some((other) => other.path === root.path);
    const moved = [...before.filter(missingFrom(after)), ...after.filter(missingFrom(before))];
    if (moved.length === 0) return;
    this.registry.roots = after;
    this.update(() => this.registry.refresh(moved.map((root) => root.path)));
  }

  private update(change: () => void, typedIn?: string): void {
    const { revision } = this.registry;
    try {
      change();
    } catch (error) {
      this.connection.console.error(messageOf(error));
    }
    if (this.registry.revision !== revision) this.changed.fire(typedIn);
  }
}

function isFile(uri: string): boolean {
  return uri.startsWith('file:');
}
