import * as vscode from 'vscode';
import type { Middleware, WorkspaceEdit } from 'vscode-languageclient/node';
import { trustGranted, type Notification, type Request } from '../../server/src/lsp/protocol';
import type { Client } from './language-client';
import { hasSkills, onMayHaveSkills } from './presence';

/** The language server. It starts with the first skill, or the first request, and not before. */
export class Server implements vscode.Disposable {
  /** Features add their hooks while they activate. */
  readonly middleware: Middleware = {};
  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;
  private readonly clientCreated = new vscode.EventEmitter<Client>();
  private readonly emitters = new Map<string, vscode.EventEmitter<unknown>>();
  private client: Client | undefined;
  private stopping = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    context.subscriptions.push(
      onMayHaveSkills(() => this.state === 'idle' && this.startIfNeeded()),
      this.subscribe((client) => client.onDidChangeState(() => this.stateChanged.fire())),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.notify(trustGranted, null)),
    );
  }

  get state(): 'idle' | Client['phase'] {
    return this.client?.phase ?? 'idle';
  }

  /** Starts only if the workspace has skills. Views call this, so that merely showing one costs nothing. */
  async startIfNeeded(): Promise<boolean> {
    if (this.state === 'idle' && !(await hasSkills())) return false;
    await this.start();
    return true;
  }

  async restart(): Promise<void> {
    this.stopping = this.stopping.then(() => this.client?.stopOrKill());
    await this.start();
  }

  async request<Params, Result>(
    { method }: Request<Params, Result>,
    params: Params,
    token: vscode.CancellationToken = new vscode.CancellationTokenSource().token,
  ): Promise<Result> {
    return (await this.start()).sendRequest<Result>(method, { params }, token);
  }

  /** Dropped while the server is not running. */
  notify<Params>({ method }: Notification<Params>, params: Params): void {
    if (this.client?.isRunning()) void this.client.sendNotification(method, { params });
  }

  /** Answers the server's requests of one kind. */
  answer<Params, Result>(
    { method }: Request<Params, Result>,
    handler: (params: Params, token: vscode.CancellationToken) => Result | Promise<Result>,
  ): vscode.Disposable {
    return this.subscribe((client) =>
      client.onRequest<unknown, void>(
        method,
        ({ params }: { params: Params }, token: vscode.CancellationToken) => handler(params, token),
      ),
    );
  }

  /** Any number of features may listen to one notification. */
  listen<Params>({ method }: Notification<Params>, listener: (params: Params) => unknown): vscode.Disposable {
    const known = this.emitters.get(method);
    const emitter = known ?? new vscode.EventEmitter<unknown>();
    if (!known) {
      this.emitters.set(method, emitter);
      this.subscribe((client) =>
        client.onNotification(method, ({ params }: { params: unknown }) => emitter.fire(params)),
      );
    }
    return emitter.event((params) => listener(params as Params));
  }

  /** Turns the protocol's edit into the editor's. */
  async toEditorEdit(edit: WorkspaceEdit): Promise<vscode.WorkspaceEdit> {
    return (await this.start()).protocol2CodeConverter.asWorkspaceEdit(edit);
  }

  async dispose(): Promise<void> {
    if (this.client?.isRunning()) await this.client.stop();
  }

  private async start(): Promise<Client> {
    const { Client } = await import('./language-client');
    if (!this.client) {
      this.client = new Client(this.context, this.log, this.middleware);
      this.clientCreated.fire(this.client);
    }
    // A request that comes during a restart is for the next server.
    await this.stopping;
    await this.client.ensureRunning();
    return this.client;
  }

  /** Subscribes to the client now, or else once there is one. */
  private subscribe(to: (client: Client) => vscode.Disposable): vscode.Disposable {
    let current = this.client
      ? to(this.client)
      : this.clientCreated.event((client) => (current = to(client)));
    return { dispose: () => void current.dispose() };
  }
}
