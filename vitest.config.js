import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** With no earlier run to go by, vitest starts the largest files first, and would leave the slowest to run alone. */
class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const installs = ({ moduleId }) => Number(moduleId.endsWith('/packaging.test.ts'));
    return (await super.sort(files)).sort((a, b) => installs(b) - installs(a));
  }
}

/** These replace modules or the clock, so each has a process of its own. The others share theirs, and load the source once. */
const MOCKING = [
  'test/build/{breaker,schedule}.test.ts',
  'test/project/{known-pictures,letter-case}.test.ts',
];

// Deadlines that catch a hang. They are no measure of speed.
const DEADLINES = { testTimeout: 180_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'codexis',
          include: ['test/**/*.test.ts'],
          exclude: MOCKING,
          isolate: false,
          ...DEADLINES,
        },
      },
      { test: { name: 'mocking', include: MOCKING, ...DEADLINES } },
    ],
    globalSetup: ['test/support/setup.ts'],
    reporters: process.env.CODEXIS_FAIL_ON_SKIP ? ['default', './test/support/no-skips.ts'] : ['default'],
    // vitest would leave one core for itself, which it hardly uses, and so run one file at a time on two cores.
    maxWorkers: availableParallelism(),
    sequence: { sequencer: SlowestFirst },
  },
});
