import { spawn } from 'node:child_process';
import {
  createProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { cleanEnvironment, CLI } from './cli';

/** The built `skilldesk lsp`, with a connection that is not listening yet. */
export function spawnServer() {
  const child = spawn(process.execPath, [CLI, 'lsp'], {
    env: cleanEnvironment(),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const connection = createProtocolConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  return { child, connection };
}
