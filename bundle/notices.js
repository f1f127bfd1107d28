// What lib/ says about the packages that it holds a copy of.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from './project.js';

/** The folders of the packages that these files come from. */
export function packagesOf(paths) {
  const folders = paths.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return [...new Set(folders)].sort();
}

export function noticesFor(packages) {
  const notices = packages.map((folder) => {
    const { name, version, license } = readJson(join(folder, 'package.json'));
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && /^licen[cs]e/i.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), 'utf8'));
    return [`${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  return notices.join(`\n${'-'.repeat(80)}\n`);
}

/** The files of a project that depends on exactly these packages, for `npm audit` and other scanners to read. */
export function auditProjectFor(packages) {
  const found = packages.map((folder) => ({ ...readJson(join(folder, 'package.json')), folder }));
  const place = (folder) => folder.slice(folder.indexOf('node_modules/'));
  const outermost = found.filter(({ name, folder }) => place(folder) === `node_modules/${name}`);
  const root = {
    name: 'codexis-bundled',
    dependencies: Object.fromEntries(outermost.map(({ name, version }) => [name, version])),
  };
  const entries = found.map(({ folder, version, license }) => [place(folder), { version, license }]);
  return {
    'package.json': { ...root, private: true },
    'package-lock.json': {
      name: root.name,
      lockfileVersion: 3,
      packages: { '': root, ...Object.fromEntries(entries) },
    },
  };
}
