// Usage: npm run test:editor [-- NAME...], where NAME picks test/editor/NAME.test.ts.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { homeAt } from '../support/logs';
import { buildDriver } from './harness/driver';
import { freePort, openCodeServer, openDesktop, type Place } from './harness/editors';

const root = path.join(import.meta.dirname, '../..');
const SILENCE_LIMIT_MS = 5 * 60_000;

const settings = {
  'chat.disableAIFeatures': !process.env.EDITOR_CHAT,
  'editor.minimap.enabled': false,
  'editor.wordWrap': 'on',
  'extensions.autoCheckUpdates': false,
  'files.autoSave': 'off',
  'files.simpleDialog.enable': true,
  'git.enabled': false,
  'telemetry.telemetryLevel': 'off',
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/** Relays the suite's output until it has written its number of failures. */
async function follow(scratch: string) {
  let shown = 0;
  for (let lastWord = Date.now(); Date.now() - lastWord < SILENCE_LIMIT_MS; await sleep(200)) {
    const isDone = fs.existsSync(path.join(scratch, 'failures'));
    const output = fs.readFileSync(path.join(scratch, 'output'), 'utf8');
    process.stdout.write(output.slice(shown));
    if (output.length > shown) lastWord = Date.now();
    shown = output.length;
    if (isDone) return Number(fs.readFileSync(path.join(scratch, 'failures'), 'utf8'));
  }
  throw new Error('The editor suite stopped answering.');
}

async function main() {
  await execa(process.execPath, ['scripts/package.mjs'], { cwd: root });
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-editor-')));
  const debugPort = await freePort();
  const place: Place = {
    vsix: path.join(root, 'skilldesk.vsix'),
    workspace: path.join(scratch, 'project'),
    userData: path.join(scratch, 'user'),
    extensions: path.join(scratch, 'extensions'),
    driver: path.join(scratch, 'driver'),
    debugPort,
    env: {
      // The developer's own skills and agent logs must never reach a test.
      ...homeAt(path.join(scratch, 'home')),
      SKILLDESK_CACHE_DIR: path.join(scratch, 'cache'),
      // Nor may Select Model ask the developer's own servers.
      OLLAMA_HOST: `127.0.0.1:${await freePort()}`,
      LLAMA_ARG_PORT: '0',
      EDITOR_SUITE: JSON.stringify({ root, scratch, debugPort }),
    },
  };
  fs.mkdirSync(place.workspace);
  fs.mkdirSync(place.env.HOME);
  fs.mkdirSync(path.join(place.userData, 'User'), { recursive: true });
  fs.writeFileSync(path.join(place.userData, 'User/settings.json'), JSON.stringify(settings));
  fs.writeFileSync(path.join(scratch, 'output'), '');
  await buildDriver(place.driver, process.argv.slice(2));

  const close = await (process.env.CODE_SERVER
    ? openCodeServer(process.env.CODE_SERVER, place)
    : openDesktop(place));
  try {
    process.exitCode = (await follow(scratch)) === 0 ? 0 : 1;
  } finally {
    await close();
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
  }
}

void main();
