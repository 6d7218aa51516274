import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const PROGRAMS = {
  'claude-code': { npm: '@anthropic-ai/claude-code', file: '@anthropic-ai/claude-code-linux-x64/claude' },
  codex: { npm: '@openai/codex', file: '.bin/codex' },
  'gemini-cli': { npm: '@google/gemini-cli', file: '.bin/gemini' },
  opencode: { npm: 'opencode-ai', file: 'opencode-linux-x64/bin/opencode' },
  'copilot-cli': { npm: '@github/copilot', file: '@github/copilot-linux-x64/copilot' },
};

export type Program = keyof typeof PROGRAMS;
export const PROGRAM_IDS = Object.keys(PROGRAMS) as Program[];

/** A file's content, or where a link in its place leads. */
export type Files = Record<string, string | Buffer | { linkTo: string }>;

export function isIsolated() {
  return process.env.SKILLDESK_ISOLATED === '1';
}

/** Runs this script again with a cleared environment, in a network namespace that has only loopback. */
export function rerunIsolated(prefix: string) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'skilldesk-hosts-'));
  const bin = path.join(scratch, 'bin');
  fs.mkdirSync(bin);
  for (const { file } of Object.values(PROGRAMS))
    fs.symlinkSync(path.resolve(prefix, 'node_modules', file), path.join(bin, path.basename(file)));
  const env = {
    PATH: [bin, path.dirname(process.execPath), '/usr/sbin:/usr/bin:/sbin:/bin'].join(':'),
    HOME: scratch,
    TMPDIR: scratch,
    SKILLDESK_ISOLATED: '1',
  };
  const namespaces = process.getuid?.() === 0 ? ['--net'] : ['--net', '--map-root-user'];
  const self = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const inside = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...self];
  const { status, error } = spawnSync('unshare', [...namespaces, ...inside], { env, stdio: 'inherit' });
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  if (error) console.error(`This needs Linux with unshare and iproute2: ${error.message}`);
  return status ?? 2;
}

export function installedVersion(prefix: string, program: Program): string | undefined {
  const manifest = path.join(prefix, 'node_modules', PROGRAMS[program].npm, 'package.json');
  return fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, 'utf8')).version : undefined;
}

/** A fresh project and a fresh home. Paths that start with `~/` go into the home. */
export function createPlace(files: Files) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'place-'));
  const [project, home] = [path.join(scratch, 'project'), path.join(scratch, 'home')];
  fs.mkdirSync(home);
  spawnSync('git', ['init', '-q', project]);
  for (const [name, content] of Object.entries(files)) {
    const file = name.startsWith('~/') ? path.join(home, name.slice(2)) : path.join(project, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === 'object' && 'linkTo' in content) fs.symlinkSync(content.linkTo, file);
    else fs.writeFileSync(file, content);
  }
  return { project, home };
}

export type Place = ReturnType<typeof createPlace>;
