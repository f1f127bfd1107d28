import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/setup.ts'],
    reporters: process.env.CODEXIS_FAIL_ON_SKIP ? ['default', './test/support/no-skips.ts'] : ['default'],
    // vitest would leave one core for itself, which it hardly uses, and so run one file at a time on two cores.
    maxWorkers: availableParallelism(),
    // Deadlines that catch a hang. They are no measure of speed.
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
