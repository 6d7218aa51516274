import * as l10n from '@vscode/l10n';
import {
  CancellationTokenSource,
  Emitter,
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type Connection,
  type InitializeParams,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { LiveProject } from '../api/live-project';
import type { Skill } from '../api/types';
import type { FileChange } from '../base/change';
import { UserError } from '../base/faults';
import { canApply, editFor } from './capabilities';
import { digestsOf, pathOf, workspaceEditOf } from './convert';
import type { Files } from './files';
import type { CheckedEdit, InitializationOptions, Notification, Request, Settings } from './protocol';
import { Publisher } from './publisher';
import { UsageState } from './usage-state';

/** What all features share while a client is connected. */
export class Session {
  readonly project: LiveProject;
  readonly publisher: Publisher;
  readonly options: InitializationOptions;
  readonly intentsChanged = new Emitter<void>();
  readonly settingsChanged = new Emitter<void>();
  readonly usage = new UsageState();
  settings: Settings;
  isTrusted: boolean;

  constructor(
    readonly connection: Connection,
    readonly client: InitializeParams,
    readonly files: Files,
  ) {
    this.options = (client.initializationOptions ?? {}) as InitializationOptions;
    this.settings = this.options.settings ?? {};
    this.isTrusted = this.options.isTrusted === true;
    this.project = files.project;
    this.publisher = new Publisher(this);
  }

  /** Answers a custom request once the workspace has been read. A `UserError` reaches the client as its message. */
  answer<Params, Result>(
    { method }: Request<Params, Result>,
    handler: (params: Params, signal: AbortSignal) => Result | Promise<Result>,
  ): void {
    this.connection.onRequest(method, async ({ params }: { params: Params }, token: CancellationToken) => {
      const cancellation = new AbortController();
      token.onCancellationRequested(() => cancellation.abort());
      if (token.isCancellationRequested) cancellation.abort();
      try {
        await this.files.scanned;
        return await handler(params, cancellation.signal);
      } catch (error) {
        if (cancellation.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled');
        throw this.failureOf(error);
      }
    });
  }

  /** What to throw from a handler: a `UserError` as its plain message. Anything else is our fault, and is logged. */
  failureOf(error: unknown): unknown {
    if (error instanceof UserError) return new ResponseError(LSPErrorCodes.RequestFailed, error.message);
    this.connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error));
    return error;
  }

  /** Asks the client for what only it has. */
  async ask<Params, Result>(
    { method }: Request<Params, Result>,
    params: Params,
    signal?: AbortSignal,
  ): Promise<Result> {
    const cancellation = new CancellationTokenSource();
    const cancel = (): void => cancellation.cancel();
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    try {
      return await this.connection.sendRequest<Result>(method, { params }, cancellation.token);
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  notify<Params>({ method }: Notification<Params>, params: Params): void {
    void this.connection.sendNotification(method, { params });
  }

  listen<Params>({ method }: Notification<Params>, handler: (params: Params) => void): void {
    this.connection.onNotification(method, ({ params }: { params: Params }) => handler(params));
  }

  /** The skill that the file belongs to. */
  skillAt(uri: string): Skill {
    return this.project.requireSkill(pathOf(uri));
  }

  /** Names each open document's version, so that an editor refuses the edit if it is stale. */
  editOf(changes: readonly FileChange[]): WorkspaceEdit {
    const { capabilities } = this.client;
    if (canApply(capabilities, changes))
      return editFor(
        capabilities,
        workspaceEditOf(changes, (path) => this.files.versionOf(path)),
      );
    throw new UserError(
      l10n.t(
        'This editor cannot create or move files for a language server, so nothing was changed. Make the change by hand.',
      ),
    );
  }

  /** For our own client, which applies it only to the text that it was computed for. */
  checkedEditOf(changes: readonly FileChange[]): CheckedEdit {
    return { ...this.editOf(changes), digests: digestsOf(changes) };
  }

  /** Call before running a script or a model. */
  requireTrust(): void {
    if (this.isTrusted) return;
    throw new UserError(
      l10n.t('This workspace is not trusted, so scripts and models do not run. Trust it to run them.'),
    );
  }
}
