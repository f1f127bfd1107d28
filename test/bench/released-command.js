import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT, run } from './measure.js';

/** The first release, which drew formulas with MathJax. */
const RELEASE = '701580d';

/** The release's command: from the built checkout that CODEXIS_RELEASE names, or else built from this repository. */
export async function releasedCommand(folder) {
  // Beside the benchmark's own folder, so that it is built once for all of them.
  const checkout = process.env.CODEXIS_RELEASE ?? join(dirname(folder), 'released');
  if (!process.env.CODEXIS_RELEASE && !existsSync(checkout)) {
    mkdirSync(checkout);
    await run('git', ['archive', '--output', `${checkout}.tar`, RELEASE], { cwd: ROOT });
    await run('tar', ['-xf', `${checkout}.tar`], { cwd: checkout });
    await run('npm', ['ci'], { cwd: checkout });
  }
  return join(checkout, 'bin/codexis.js');
}
