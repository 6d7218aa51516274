import * as vscode from 'vscode';
import { LanguageClient, State, TransportKind, type Middleware } from 'vscode-languageclient/node';
import {
  trustGranted,
  type InitializationOptions,
  type Notification,
  type Request,
  type Settings,
} from '../../server/src/lsp/protocol';
import { hasSkills, onMayHaveSkills } from './presence';

const documentSelector = [
  ...['skill', 'markdown'].map((language) => ({ scheme: 'file', language })),
  { scheme: 'file', pattern: '**/SKILL.md' },
  { scheme: 'file', pattern: '**/*.{json,yaml,yml}' },
];

/** The language server. It starts with the first skill, or the first request, and not before. */
export class Server implements vscode.Disposable {
  /** Features add their hooks while they activate. */
  readonly middleware: Middleware = {};
  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;
  private readonly client: LanguageClient;
  private started: Promise<void> | undefined;

  constructor(context: vscode.ExtensionContext, log: vscode.LogOutputChannel) {
    const program = { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.ipc };
    this.client = new LanguageClient('skilldesk', 'Skilldesk', program, {
      documentSelector,
      outputChannel: log,
      middleware: this.middleware,
      synchronize: { configurationSection: 'skilldesk' },
      initializationOptions: (): InitializationOptions => ({
        settings: JSON.parse(JSON.stringify(vscode.workspace.getConfiguration('skilldesk'))) as Settings,
        isTrusted: vscode.workspace.isTrusted,
        hasEditorCommands: true,
        translations: vscode.l10n.bundle as Record<string, string> | undefined,
      }),
    });
    context.subscriptions.push(
      onMayHaveSkills(() => this.state === 'idle' && this.startIfNeeded()),
      this.client.onDidChangeState(() => this.stateChanged.fire()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.notify(trustGranted, null)),
    );
  }

  get state(): 'idle' | 'starting' | 'running' | 'stopped' {
    if (!this.started) return 'idle';
    return this.client.state === State.Running
      ? 'running'
      : this.client.state === State.Starting
        ? 'starting'
        : 'stopped';
  }

  /** Turns the protocol's ranges, locations and edits into the editor's. */
  get toEditor(): LanguageClient['protocol2CodeConverter'] {
    return this.client.protocol2CodeConverter;
  }

  /** Also brings back a server that has crashed too often to restart by itself. */
  start(): Promise<void> {
    return (this.started =
      this.client.state === State.StartFailed ? this.client.restart() : this.client.start());
  }

  /** Starts only if the workspace has skills. Views call this, so that merely showing one costs nothing. */
  async startIfNeeded(): Promise<boolean> {
    if (this.state === 'idle' && !(await hasSkills())) return false;
    await this.start();
    return true;
  }

  async restart(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
    await this.start();
  }

  async request<Params, Result>(
    { method }: Request<Params, Result>,
    params: Params,
    token: vscode.CancellationToken = new vscode.CancellationTokenSource().token,
  ): Promise<Result> {
    await this.start();
    return this.client.sendRequest<Result>(method, { params }, token);
  }

  /** Dropped while the server is not running. */
  notify<Params>({ method }: Notification<Params>, params: Params): void {
    if (this.client.isRunning()) void this.client.sendNotification(method, { params });
  }

  /** Answers the server's requests of one kind. */
  answer<Params, Result>(
    { method }: Request<Params, Result>,
    handler: (params: Params, token: vscode.CancellationToken) => Result | Promise<Result>,
  ): vscode.Disposable {
    return this.client.onRequest<unknown, void>(
      method,
      ({ params }: { params: Params }, token: vscode.CancellationToken) => handler(params, token),
    );
  }

  private readonly emitters = new Map<string, vscode.EventEmitter<unknown>>();

  /** Any number of features may listen to one notification. */
  listen<Params>({ method }: Notification<Params>, listener: (params: Params) => unknown): vscode.Disposable {
    const known = this.emitters.get(method);
    const emitter = known ?? new vscode.EventEmitter<unknown>();
    if (!known) {
      this.emitters.set(method, emitter);
      this.client.onNotification(method, ({ params }: { params: unknown }) => emitter.fire(params));
    }
    return emitter.event((params) => listener(params as Params));
  }

  async dispose(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
  }
}
