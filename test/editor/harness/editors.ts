import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { downloadAndUnzipVSCode, runVSCodeCommand } from '@vscode/test-electron';
import { execa } from 'execa';
import { chromium } from 'playwright-core';
import { listen } from '../../support/loopback';

export interface Place {
  vsix: string;
  workspace: string;
  userData: string;
  extensions: string;
  driver: string;
  debugPort: number;
  env: Record<string, string>;
}

const profile = (place: Place) => [
  `--user-data-dir=${place.userData}`,
  `--extensions-dir=${place.extensions}`,
];
const trust = process.env.EDITOR_UNTRUSTED ? [] : ['--disable-workspace-trust'];

export async function freePort() {
  const server = net.createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}

/** Downloads VS Code, so it needs the internet and a display. */
export async function openDesktop(place: Place) {
  const version = process.env.VSCODE_VERSION ?? 'stable';
  await runVSCodeCommand([...profile(place), '--install-extension', place.vsix], { version });
  const flags = [
    `--remote-debugging-port=${place.debugPort}`,
    `--extensionDevelopmentPath=${place.driver}`,
    '--no-sandbox',
  ];
  const editor = execa(
    await downloadAndUnzipVSCode(version),
    [...profile(place), ...trust, ...flags, place.workspace],
    {
      env: place.env,
      reject: false,
    },
  );
  return async () => {
    editor.kill();
    await editor;
  };
}

/** `prefix` is a conda environment that holds code-server. */
export async function openCodeServer(prefix: string, place: Place) {
  const node = path.join(prefix, 'bin/node');
  const config = `--config=${path.join(place.userData, 'code-server.yaml')}`;
  const program = [path.join(prefix, 'share/code-server/out/node/entry.js'), config, ...profile(place)];
  const env = { ...place.env, EXTENSIONS_GALLERY: '{}' };
  await execa(node, [...program, '--install-extension', place.vsix], { env });

  const address = `127.0.0.1:${await freePort()}`;
  const flags = [
    '--auth=none',
    `--bind-addr=${address}`,
    '--disable-telemetry',
    '--disable-update-check',
    ...trust,
  ];
  // Its own process group, so that the extension host and language server end with it.
  const server = execa(node, [...program, ...flags], { env, detached: true, reject: false });
  process.once(
    'exit',
    () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid, 'SIGKILL'),
  );
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  await new Promise((resolve, reject) => {
    server.stdout.on('data', (output) => output.includes('HTTP server listening') && resolve(undefined));
    void server.then(({ stdout, stderr }) =>
      reject(new Error(`code-server did not start:\n${stdout}\n${stderr}`)),
    );
  });

  const executablePath = process.env.CHROMIUM ?? (await execa('which', ['chromium'])).stdout;
  const args = [
    `--remote-debugging-port=${place.debugPort}`,
    '--disable-gpu',
    '--disable-quic',
    '--window-size=1440,900',
  ];
  const browser = await chromium.launchPersistentContext('', {
    executablePath,
    args,
    viewport: null,
  });
  // What a language pack would set. Extensions follow it; the editor's own text stays English.
  if (process.env.EDITOR_LOCALE)
    await browser.addInitScript(
      `globalThis._VSCODE_NLS_LANGUAGE = ${JSON.stringify(process.env.EDITOR_LOCALE)}`,
    );
  const payload = JSON.stringify([['extensionDevelopmentPath', `vscode-remote://${address}${place.driver}`]]);
  const query = new URLSearchParams({ folder: place.workspace, payload });
  await browser.pages()[0].goto(`http://${address}/?${query}`, { timeout: 180_000 });
  return async () => {
    await browser.close();
    process.kill(-server.pid, 'SIGKILL');
    await server;
  };
}
