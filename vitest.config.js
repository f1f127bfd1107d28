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

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/setup.ts'],
    reporters: process.env.CODEXIS_FAIL_ON_SKIP ? ['default', './test/support/no-skips.ts'] : ['default'],
    // vitest would leave one core for itself, which it hardly uses, and so run one file at a time on two cores.
    maxWorkers: availableParallelism(),
    sequence: { sequencer: SlowestFirst },
    // Deadlines that catch a hang. They are no measure of speed.
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
