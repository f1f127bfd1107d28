import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A new folder that holds `files`, a map from relative path to content. It goes when the run ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(process.env.CODEXIS_TEST_FOLDER, 'f-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
