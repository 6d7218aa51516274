import { build } from 'esbuild';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

// Slow to load and often not needed: each is a file of its own, read on first use.
const lazyModules = {
  'gpt-tokenizer/encoding/o200k_base': { file: 'tokenizer', entry: 'gpt-tokenizer/encoding/o200k_base' },
  '../lsp/main': { file: 'server', entry: 'server/src/lsp/main.ts' },
};

const lazyModulesPlugin = {
  name: 'lazy-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path, kind }) =>
      kind !== 'entry-point' && Object.hasOwn(lazyModules, path)
        ? { path: `./${lazyModules[path].file}.js`, external: true }
        : undefined,
    );
  },
};

const common = { absWorkingDir: root, bundle: true, minify: true, outdir: 'dist', logLevel: 'warning' };

const programs = {
  ...common,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  supported: { 'dynamic-import': false },
  plugins: [lazyModulesPlugin],
  entryPoints: {
    extension: 'client/src/extension.ts',
    cli: 'server/src/cli/main.ts',
    ...Object.fromEntries(Object.values(lazyModules).map(({ file, entry }) => [file, entry])),
  },
};

// A feature with a webview keeps its script in client/src/<feature>/page/main.tsx.
const pages = {
  ...common,
  format: 'iife',
  target: 'chrome130',
  entryPoints: readdirSync(join(root, 'client/src'))
    .map((feature) => ({ in: `client/src/${feature}/page/main.tsx`, out: `pages/${feature}` }))
    .filter((page) => existsSync(join(root, page.in))),
};

rmSync(join(root, 'dist'), { recursive: true, force: true });
await Promise.all([build(programs), build(pages)]);
