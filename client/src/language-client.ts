import * as vscode from 'vscode';
import { LanguageClient, State, TransportKind, type Middleware } from 'vscode-languageclient/node';
import type { InitializationOptions, Settings } from '../../server/src/lsp/protocol';
import { networkVariables } from './models/network';

const STOP_GRACE_MS = 5000;
const STOP_TIMEOUT_MS = 60_000;

export const documentSelector = [
  ...['skill', 'markdown'].map((language) => ({ scheme: 'file', language })),
  { scheme: 'file', pattern: '**/SKILL.md' },
  { scheme: 'file', pattern: '**/*.{json,yaml,yml}' },
];

/** Import this lazily: its library takes longer to load than all the rest of the extension. */
export class Client extends LanguageClient {
  constructor(context: vscode.ExtensionContext, log: vscode.LogOutputChannel, middleware: Middleware) {
    const program = {
      module: context.asAbsolutePath('dist/server.js'),
      transport: TransportKind.ipc,
      options: { env: networkVariables(vscode.workspace.getConfiguration('http')) },
    };
    super('skilldesk', 'Skilldesk', program, {
      documentSelector,
      outputChannel: log,
      middleware,
      synchronize: { configurationSection: 'skilldesk' },
      initializationOptions: (): InitializationOptions => ({
        settings: JSON.parse(JSON.stringify(vscode.workspace.getConfiguration('skilldesk'))) as Settings,
        isTrusted: vscode.workspace.isTrusted,
        hasEditorCommands: true,
        translations: vscode.l10n.bundle,
      }),
    });
  }

  get phase(): 'starting' | 'running' | 'stopped' {
    if (this.state === State.Running) return 'running';
    return this.state === State.Starting ? 'starting' : 'stopped';
  }

  /** Also brings back a server that failed to start, or has crashed too often to restart by itself. */
  ensureRunning(): Promise<void> {
    return this.state === State.StartFailed ? this.restart() : this.start();
  }

  /** Kills a server that hangs. After the library's own timeout, its requests would stay unanswered for ever. */
  async stopOrKill(): Promise<void> {
    if (!this.isRunning()) return;
    const { serverProcess } = this;
    const timer = setTimeout(() => serverProcess?.kill('SIGKILL'), STOP_GRACE_MS);
    // The library logs the failure.
    await this.stop(STOP_TIMEOUT_MS).catch(() => {});
    clearTimeout(timer);
  }
}
