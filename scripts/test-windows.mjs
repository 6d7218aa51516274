// Runs Vitest on Windows Node under Wine, by default on the command line's tests. See docs/architecture.md.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const root = join(import.meta.dirname, '..');
const cache = join(root, '.cache/windows');
const onWindows = (path) => `Z:${resolve(path).replaceAll('/', '\\')}`;

const programs = (process.env.WINDOWS_PATH ?? '').split(':').filter(Boolean);
if (!programs.some((folder) => existsSync(join(folder, 'node.exe')))) {
  console.error('No node.exe was found. Name its folder in WINDOWS_PATH, as docs/architecture.md shows.');
  process.exit(2);
}

const env = {
  ...process.env,
  WINEPREFIX: join(cache, 'prefix'),
  WINEPATH: programs.map(onWindows).join(';'),
  WINEDEBUG: '-all',
  // Wine would otherwise offer to download Mono and Gecko.
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
  NODE_PATH: onWindows(join(cache, 'node_modules')),
  NO_COLOR: '1',
  VITEST_MAX_WORKERS: '1',
};
const run = (program, ...args) => execFileSync(program, args, { cwd: cache, env, stdio: 'inherit' });

mkdirSync(cache, { recursive: true });
if (!existsSync(env.WINEPREFIX)) run('winecfg', '-v', 'win10');

// Vitest needs Rolldown's native module, of which npm installed only this platform's.
const { version } = JSON.parse(readFileSync(join(root, 'node_modules/rolldown/package.json'), 'utf8'));
const binding = `@rolldown/binding-win32-x64-msvc@${version}`;
run('npm', 'install', '--prefix', cache, '--force', '--ignore-scripts', '--silent', binding);

// That module takes random numbers from a DLL that Wine 8 lacks. An older function does the same.
const dll = join(env.WINEPREFIX, 'drive_c/windows/system32/bcryptprimitives.dll');
if (!existsSync(dll)) {
  writeFileSync(join(cache, 'random.def'), 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n');
  run('x86_64-w64-mingw32-ld', '--shared', '--entry=0', '-o', dll, 'random.def');
}

// Wine 8 fails a connection that asks for TCP keep-alive, as every `fetch` does.
const preload = join(cache, 'preload.cjs');
writeFileSync(preload, "require('node:net').Socket.prototype.setKeepAlive = function () { return this; };\n");
env.NODE_OPTIONS = `--require ${JSON.stringify(onWindows(preload))}`;

// Windows Node cannot write to a Unix pipe, so its output goes through a file.
const log = join(cache, 'test.log');
const output = openSync(log, 'w');
const filters = process.argv.length > 2 ? process.argv.slice(2) : ['test/cli'];
console.log(`Writing to ${log}`);
const { status, error } = spawnSync(
  'wine',
  ['node.exe', 'node_modules/vitest/vitest.mjs', 'run', ...filters],
  { cwd: root, env, stdio: ['ignore', output, output] },
);
if (error) throw error;
process.stdout.write(readFileSync(log));
process.exitCode = status ?? 1;
