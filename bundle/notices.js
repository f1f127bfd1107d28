import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from './project.js';

/** The licences of the packages that these files come from. */
export function noticesFor(paths) {
  const packages = new Set(
    paths.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const notices = [...packages].sort().map((folder) => {
    const { name, version, license } = readJson(join(folder, 'package.json'));
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && /^licen[cs]e/i.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), 'utf8'));
    return [`${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  return notices.join(`\n${'-'.repeat(80)}\n`);
}
