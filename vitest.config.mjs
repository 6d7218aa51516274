import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{unit,lsp,cli}/**/*.test.{ts,tsx}'],
    setupFiles: ['test/support/seed.ts'],
    // Generous, so that a loaded machine never fails a test: speed is the benchmarks' job.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
