import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Bundles the source, since workers and the command run from lib/, and gives the run a folder of its own. */
export default function setup() {
  execFileSync(process.execPath, ['bundle/build.js'], { stdio: 'inherit' });
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'codexis-test-')));
  process.env.CODEXIS_TEST_FOLDER = folder;
  process.env.CODEXIS_CACHE_DIR = join(folder, 'cache');
  // On a Node that has one, it would otherwise appear in the temporary folders that tests expect to be left empty.
  process.env.NODE_COMPILE_CACHE = join(folder, 'compiled');
  // Loading certificates can triple the time that Node takes to start, and the tests start it hundreds of times.
  process.env.CODEXIS_TEST_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS ?? '';
  delete process.env.NODE_EXTRA_CA_CERTS;
  return () => rmSync(folder, { recursive: true, force: true });
}
