import {
  AGENT_IDS,
  DEFAULT_CONCURRENCY,
  DEFAULT_RUNS,
  DEFAULT_TASK_LIMITS,
  DEFAULT_THRESHOLD,
  DEFAULT_TIMEOUT_SECONDS,
  HOST_IDS,
  MAX_TIMEOUT_SECONDS,
  PROVIDERS,
  STRATEGIES,
  TASK_AGENT_IDS,
} from '../api/choices';

/**
 * Every `skilldesk.*` setting, as JSON Schema. `npm run docs` writes them into package.json, and their texts are
 * in package.nls.json. A repository can set only those with `scope: 'window'`.
 */
export const SETTINGS = {
  model: {
    provider: { default: 'none', enum: ['none', ...PROVIDERS.map(({ id }) => id), 'vscode', ...AGENT_IDS] },
    baseUrl: { default: '' },
    name: { default: '' },
    toolCalls: { default: true },
    timeoutSeconds: { default: DEFAULT_TIMEOUT_SECONDS, minimum: 1, maximum: MAX_TIMEOUT_SECONDS },
  },
  embeddings: { baseUrl: { default: '' }, model: { default: '' } },
  scripts: {
    python: { default: '' },
    node: { default: '' },
    bash: { default: '' },
    passEnv: { default: [] as readonly string[], type: 'array', items: { type: 'string' } },
  },
  tests: {
    runs: { default: DEFAULT_RUNS, type: 'integer', minimum: 1, scope: 'window' },
    threshold: { default: DEFAULT_THRESHOLD, minimum: 0, maximum: 1, scope: 'window' },
    concurrency: { default: DEFAULT_CONCURRENCY, type: 'integer', minimum: 1, scope: 'window' },
    useCache: { default: true, scope: 'window' },
    alsoWithoutSkill: { default: false, scope: 'window' },
    host: { default: '', enum: ['', ...HOST_IDS], scope: 'window' },
    strategy: { default: 'listing', enum: STRATEGIES, scope: 'window' },
  },
  evals: {
    agents: {
      default: [] as readonly string[],
      type: 'array',
      items: { type: 'string', examples: TASK_AGENT_IDS },
    },
    timeoutSeconds: { default: DEFAULT_TASK_LIMITS.timeoutSeconds, minimum: 1, maximum: MAX_TIMEOUT_SECONDS },
    maxTurns: { default: DEFAULT_TASK_LIMITS.maxTurns, type: 'integer', minimum: 1 },
    allowNetwork: { default: DEFAULT_TASK_LIMITS.allowNetwork },
  },
  registry: {
    arrangeBy: { default: 'folder', enum: ['folder', 'group'], scope: 'window' },
    includeUserSkills: { default: false },
  },
  impact: { enabled: { default: true, scope: 'window' } },
  trace: { server: { default: 'off', enum: ['off', 'messages', 'verbose'], scope: 'window' } },
};

type Values<Section> = {
  readonly [Name in keyof Section]: Section[Name] extends { default: infer V } ? V : never;
};

/** The value of every setting. */
export type AllSettings = { readonly [Section in keyof typeof SETTINGS]: Values<(typeof SETTINGS)[Section]> };

/** As a client sends them. One that is not VS Code may leave any out. */
export type Settings = { readonly [Section in keyof AllSettings]?: Partial<AllSettings[Section]> };
