import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

// Lowest first. A layer imports only from those before it.
const layers = [
  'base',
  'formats',
  'skill',
  'hosts',
  'project',
  'catalog',
  'matching',
  'rules',
  'engines',
  'runtime',
  'testing',
  'usage',
  'tuning',
  'editing',
  'api',
  'lsp',
  'mcp',
  'cli',
  'library',
];

const editorApi = { regex: '^vscode(-languageclient.*)?$', message: 'Only client/ knows the editor.' };
const serverLibrary = { regex: '^vscode-languageserver(/.*)?$', message: 'Only lsp/ speaks the protocol.' };
const restrict = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

const core = layers.slice(1, layers.indexOf('api')).join('|');
const pastApi = { regex: `^(\\.\\./)+(${core})/`, message: 'A front end imports only from api/ and base/.' };
// no-restricted-imports does not see import().
const importPastApi = {
  selector: `ImportExpression[source.value=/${pastApi.regex.replaceAll('/', '\\x2F')}/]`,
  message: pastApi.message,
};
const handMadeCaches = [
  { selector: 'NewExpression[callee.name="WeakMap"]', message: 'Cache with derived or derivedFrom.' },
  {
    selector: 'MemberExpression[property.name="revisions"]:not([object.type="ThisExpression"])',
    message: 'Use derivedFrom, skillIndex or changeDetector.',
  },
];
const processState = {
  regex: '^((node:)?(os|process)|.*/base/cache)$',
  message: 'api/ takes folders and settings as options.',
};
const alsoRestricted = {
  api: [serverLibrary, processState],
  lsp: [pastApi],
  ...Object.fromEntries(['mcp', 'cli', 'library'].map((layer) => [layer, [serverLibrary, pastApi]])),
};

const layerRules = layers.map((layer, position) => {
  const above = ['client', ...layers.slice(position + 1)].join('|');
  const upward = { regex: `^(\\.\\./)+(${above})/`, message: `${layer}/ imports only from lower layers.` };
  return {
    files: [`server/src/${layer}/**`],
    rules: restrict(editorApi, upward, ...(alsoRestricted[layer] ?? [serverLibrary])),
  };
});

export default defineConfig(
  globalIgnores(['dist', '.cache', '.vscode-test']),
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { 'no-undef': 'off' } },
  { files: ['skills/**'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['{client,server}/src/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  ...layerRules,
  {
    files: ['server/src/**'],
    ignores: ['server/src/{base,project}/derived.ts'],
    rules: { 'no-restricted-syntax': ['error', ...handMadeCaches] },
  },
  {
    files: ['server/src/api/**'],
    rules: {
      'no-restricted-globals': ['error', { name: 'process', message: 'The entry point owns the process.' }],
      'no-restricted-properties': [
        'error',
        { object: 'l10n', property: 'config', message: 'The entry point sets the language.' },
      ],
    },
  },
  {
    files: ['server/src/{lsp,mcp,cli,library}/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { property: 'registry', allowObjects: ['settings'], message: 'Add a use case to api/ instead.' },
        { property: 'checker', message: 'Add a use case to api/ instead.' },
      ],
      'no-restricted-syntax': ['error', ...handMadeCaches, importPastApi],
    },
  },
  {
    files: ['client/src/**'],
    rules: restrict(serverLibrary, {
      regex: '/server/src/(?!lsp/protocol$|base/labels$)',
      message: 'The client knows the server only through protocol.ts, and shares labels.ts with it.',
    }),
  },
  {
    files: ['client/src/**'],
    ignores: ['client/src/prompts.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['showQuickPick', 'showInputBox'].map((property) => ({
          property,
          message: 'Use prompts.ts, whose prompts stay open when a webview takes the focus.',
        })),
      ],
    },
  },
);
