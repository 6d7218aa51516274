import { defineConfig } from 'vitest/config';

// Loading the core anew for each file would cost minutes, so only files that mock a module are isolated.
const mocking = [
  'test/unit/routing/agent.test.ts',
  'test/unit/models/editor-models.test.ts',
  'test/unit/models/providers.test.ts',
  'test/unit/testing/watch.test.ts',
];
const all = ['test/{unit,lsp,cli}/**/*.test.{ts,tsx}'];

export default defineConfig({
  test: {
    setupFiles: ['test/support/seed.ts', 'test/support/restore-variables.ts', 'test/support/own-cache.ts'],
    // Most tests wait for a child process, so the default of one core fewer leaves a core idle.
    maxWorkers: '100%',
    // Generous, so that a loaded machine never fails a test: speed is the benchmarks' job.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      { extends: true, test: { name: 'shared', include: all, exclude: mocking, isolate: false } },
      { extends: true, test: { name: 'isolated', include: mocking } },
    ],
  },
});
