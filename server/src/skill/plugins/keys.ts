import * as l10n from '@vscode/l10n';
import type { Key, ValueSpec } from '../../formats/keys';

const TEXT: ValueSpec = { types: ['text'] };
const text = (name: string, meaning: () => string, more?: Partial<Key>): Key => ({
  name,
  meaning,
  ...TEXT,
  ...more,
});
const paths = (name: string, meaning: () => string, ...others: 'map'[]): Key => ({
  name,
  meaning,
  types: ['text', 'list', ...others],
  refersTo: 'plugin-path',
  item: { types: ['text', ...others], refersTo: 'plugin-path' },
  limits: () => l10n.t("Each path starts with ./ and stays inside the plugin's folder."),
});

const NAME = text('name', () => l10n.t('The name by which users install it.'), {
  isRequired: true,
  example: 'travel-kit',
});
const VERSION = text('version', () => l10n.t('Users get an update only when this changes.'), {
  example: '1.0.0',
});
const DESCRIPTION = text('description', () => l10n.t('What it offers, for people who browse plugins.'));
const PERSON: ValueSpec = {
  types: ['map'],
  keys: [
    text('name', () => l10n.t('The name of a person or a team.'), { isRequired: true }),
    text('email', () => l10n.t('An address for questions.')),
    text('url', () => l10n.t('The address of a web page.')),
  ],
};

/** Keys that only tell people about a plugin. */
export const DETAILS: readonly Key[] = [
  DESCRIPTION,
  { name: 'author', meaning: () => l10n.t('Who maintains it.'), ...PERSON },
  text('homepage', () => l10n.t('The address of a web page.')),
  text('repository', () => l10n.t('The address of its source code.')),
  text('license', () => l10n.t('The id of its licence.'), { suggestions: ['MIT', 'Apache-2.0'] }),
  { name: 'keywords', meaning: () => l10n.t('Words to find it by.'), types: ['list'], item: TEXT },
];

/** Keys that say what a Claude Code plugin ships. */
export const COMPONENTS: readonly Key[] = [
  paths('skills', () => l10n.t('Skills, or folders of skills, to ship besides those in skills/.')),
  paths('commands', () => l10n.t('Command files, or folders of them, to ship instead of commands/.'), 'map'),
  paths('agents', () => l10n.t('Agent files to ship instead of agents/. A folder is not allowed.')),
  paths('hooks', () => l10n.t('Hooks, or files of them, besides hooks/hooks.json.'), 'map'),
  paths('mcpServers', () => l10n.t('MCP servers, or files that declare them.'), 'map'),
  paths('lspServers', () => l10n.t('Language servers, or files that declare them.'), 'map'),
  paths('outputStyles', () => l10n.t('Output styles, or folders of them.')),
];

export const CLAUDE_PLUGIN: ValueSpec = { types: ['map'], keys: [NAME, VERSION, ...DETAILS, ...COMPONENTS] };

const SOURCE: Key = {
  name: 'source',
  meaning: () =>
    l10n.t("Where the plugin is: a path from the marketplace's folder, or a map that names a remote place."),
  types: ['text', 'map'],
  refersTo: 'plugin-path',
  isRequired: true,
  example: './plugins/travel-kit',
};
const CATEGORY = text('category', () => l10n.t('The heading under which the marketplace shows it.'));

export const CLAUDE_ENTRY: ValueSpec = {
  types: ['map'],
  keys: [
    NAME,
    SOURCE,
    VERSION,
    ...DETAILS,
    CATEGORY,
    { name: 'tags', meaning: () => l10n.t('Words to find it by.'), types: ['list'], item: TEXT },
    {
      name: 'strict',
      meaning: () => l10n.t('With false, this entry stands in for plugin.json.'),
      types: ['boolean'],
      default: true,
    },
    ...COMPONENTS,
  ],
};

const plugins = (keys: readonly Key[] | undefined): Key => ({
  name: 'plugins',
  meaning: () => l10n.t('The plugins on offer. Each is installed on its own.'),
  types: ['list'],
  keys,
  isRequired: true,
});

export const CLAUDE_MARKETPLACE: ValueSpec = {
  types: ['map'],
  keys: [
    NAME,
    { name: 'owner', meaning: () => l10n.t('Who maintains it.'), ...PERSON, isRequired: true },
    DESCRIPTION,
    plugins(CLAUDE_ENTRY.keys),
    {
      name: 'metadata',
      meaning: () => l10n.t('More about the marketplace.'),
      types: ['map'],
      keys: [
        DESCRIPTION,
        text('pluginRoot', () => l10n.t('The folder in which a source without ./ is looked up.'), {
          refersTo: 'plugin-path',
        }),
      ],
    },
  ],
};

export const CODEX_PLUGIN: ValueSpec = {
  types: ['map'],
  keys: [
    { ...NAME, isRequired: false },
    VERSION,
    ...DETAILS,
    paths('skills', () => l10n.t('Folders of skills to ship instead of skills/.')),
  ],
};

export const CODEX_MARKETPLACE: ValueSpec = {
  types: ['map'],
  keys: [NAME, plugins([NAME, { ...SOURCE, example: { source: 'local', path: './travel-kit' } }, CATEGORY])],
};

export const GEMINI_EXTENSION: ValueSpec = {
  types: ['map'],
  keys: [
    NAME,
    { ...VERSION, isRequired: true },
    DESCRIPTION,
    {
      name: 'contextFileName',
      meaning: () => l10n.t('Files whose text the model gets in every session.'),
      types: ['text', 'list'],
      default: 'GEMINI.md',
    },
    { name: 'mcpServers', meaning: () => l10n.t('MCP servers, by name.'), types: ['map'] },
  ],
};
