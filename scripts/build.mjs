import { build } from 'esbuild';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeLibraryFiles } from './library.mjs';
import { noticesFor } from './notices.mjs';
import { vocabularyPlugin } from './vocabulary.mjs';

const root = join(import.meta.dirname, '..');

// Large and often not needed. Each becomes a file of its own, which Node parses only on first use.
const lazyLibraries = [
  '@ai-sdk/anthropic',
  '@ai-sdk/openai',
  '@ai-sdk/openai-compatible',
  '@ai-sdk/provider-utils',
  '@secretlint/secretlint-rule-preset-recommend',
  'ai',
  'ajv',
  'ajv/dist/2019',
  'ajv/dist/2020',
  'execa',
  'fast-xml-parser',
  'fflate',
  'gray-matter',
  'js-yaml',
  'papaparse',
  'undici',
  'vscode-languageclient/node',
  'yaml',
  'zod',
];
const fileOf = (library) => `lib-${library.replace(/\W+/g, '-').replace(/^-/, '')}`;

const separateFiles = {
  name: 'separate-files',
  setup(bundler) {
    const separate = (file) => ({ path: `./${file}.js`, external: true });
    bundler.onResolve({ filter: /^\.\.\/lsp\/main$/ }, () => separate('server'));
    bundler.onResolve({ filter: /^\.\.\/serve$/ }, () => separate('serve'));
    bundler.onResolve({ filter: /^[^.]/ }, ({ path, kind, importer }) => {
      const library = path === 'zod/v4' ? 'zod' : path;
      // gray-matter has a js-yaml of its own, of another version.
      const isShared = lazyLibraries.includes(library) && !importer.includes('gray-matter');
      return isShared && kind !== 'entry-point' ? separate(fileOf(library)) : undefined;
    });
  },
};

const common = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  metafile: true,
  outdir: 'dist',
  logLevel: 'warning',
};

const programs = {
  ...common,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  supported: { 'dynamic-import': false },
  plugins: [separateFiles, vocabularyPlugin],
  entryPoints: {
    extension: 'client/src/extension.ts',
    server: 'server/src/lsp/main.ts',
    cli: 'server/src/cli/main.ts',
    'survey-thread': 'server/src/api/survey-thread.ts',
    ...Object.fromEntries(lazyLibraries.map((library) => [fileOf(library), library])),
  },
};

// Only in the npm package.
const serving = {
  ...programs,
  entryPoints: { library: 'server/src/library/main.ts', serve: 'server/src/cli/serve.ts' },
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
const [served, ...results] = await Promise.all([build(serving), build(programs), build(pages)]);
writeLibraryFiles(root);
const bundled = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
// The vocabulary is packed from this package instead of being imported.
bundled.push('node_modules/gpt-tokenizer/package.json');
writeFileSync(
  join(root, 'dist/third-party-notices.txt'),
  noticesFor(bundled.map((file) => join(root, file))),
);
writeFileSync(
  join(root, 'dist/serve-notices.txt'),
  noticesFor(Object.keys(served.metafile.inputs).map((file) => join(root, file))),
);
