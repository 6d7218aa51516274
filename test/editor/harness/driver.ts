import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';

const tests = path.join(import.meta.dirname, '..');
const resolve = createRequire(import.meta.filename).resolve;

/**
 * Builds a small extension that runs the suite beside the installed Skilldesk. VS Code's own test
 * mode is of no use here, because it refuses to show dialogs.
 */
export async function buildDriver(folder: string, names: string[]) {
  const files =
    names.length > 0
      ? names.map((name) => `${name}.test.ts`)
      : fs.readdirSync(tests).filter((file) => file.endsWith('.test.ts'));
  const loads = files.map((file) => `require(${JSON.stringify(`./${file}`)});`).join('');
  const installed = {
    name: 'installed',
    setup(bundler) {
      bundler.onResolve({ filter: /^(mocha|playwright-core)$/ }, (found) => ({
        path: resolve(found.path),
        external: true,
      }));
    },
  };
  await build({
    stdin: {
      contents: `exports.activate = () => void require('./harness/suite').run(() => {${loads}});`,
      resolveDir: tests,
    },
    outfile: path.join(folder, 'main.js'),
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['vscode'],
    plugins: [installed],
    logLevel: 'error',
  });
  const manifest = {
    name: 'driver',
    publisher: 'skilldesk',
    version: '0.0.0',
    engines: { vscode: '^1.99.0' },
    main: 'main.js',
    activationEvents: ['onStartupFinished'],
    capabilities: { untrustedWorkspaces: { supported: true } },
  };
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest));
}
