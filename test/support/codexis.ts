import { join } from 'node:path';
import { execa } from 'execa';
import { ROOT } from './needs.js';

/** Runs the real command. It resolves whatever the exit code. */
export function codexis(args, { env, ...options } = {}) {
  return execa(process.execPath, [join(ROOT, 'bin/codexis.js'), ...args], {
    reject: false,
    env: { GITHUB_ACTIONS: undefined, SOURCE_DATE_EPOCH: undefined, NO_COLOR: '1', ...env },
    ...options,
  });
}
