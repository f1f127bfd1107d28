// Makes lib/: the bundled source, the fonts, and the licences and versions of both.

import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { build } from 'rolldown';
import { copyCitationStyles, STYLES_NOTICE } from './citation-styles.js';
import { auditProjectFor, noticesFor, packagesOf } from './notices.js';
import { nodeOptions } from './options.js';
import { manifest, ROOT, readJson } from './project.js';
import { validateThemes, writeTypedThemes } from './themes.js';

process.chdir(ROOT);
const fonts = [
  ...Object.values(readJson('src/fonts/bundled.json')),
  ...readJson('src/formats/html/web-fonts.json'),
];

for (const name of existsSync('lib') ? readdirSync('lib') : []) {
  if (name !== 'types') rmSync(join('lib', name), { recursive: true });
}

const { output: chunks } = await build({ ...nodeOptions, output: { ...nodeOptions.output, dir: 'lib' } });

// The page of `codexis preview`.
const PAGE = 'src/preview/browser';
await build({ input: `${PAGE}/main.ts`, transform: { target: 'es2023' }, output: { dir: 'lib/browser' } });
cpSync(`${PAGE}/index.html`, 'lib/browser/index.html');
const read = (name) => readFileSync(join(PAGE, name), 'utf8');
writeFileSync(
  'lib/browser/style.css',
  read('style.css').replace(/@import "(.+)";/g, (_, name) => read(name)),
);

mkdirSync('lib/fonts', { recursive: true });
for (const path of fonts) cpSync(join('node_modules', path), join('lib/fonts', basename(path)));

copyCitationStyles('lib/citations');

writeTypedThemes();

const bundled = chunks.flatMap(({ moduleIds }) => moduleIds).filter((path) => existsSync(path));
const shipped = packagesOf([
  ...bundled.map((path) => relative(ROOT, path).replaceAll('\\', '/')),
  ...fonts.map((path) => `node_modules/${path}`),
]);
writeFileSync('lib/THIRD-PARTY-NOTICES.txt', `${STYLES_NOTICE}\n${noticesFor(shipped)}`);
mkdirSync('lib/audit');
for (const [name, content] of Object.entries(auditProjectFor(shipped))) {
  writeFileSync(join('lib/audit', name), JSON.stringify(content, null, 2));
}

const fingerprint = createHash('sha256').update(JSON.stringify([manifest.version, manifest.dependencies]));
for (const name of [
  ...chunks.map(({ fileName }) => fileName).sort(),
  'themes.json',
  'THIRD-PARTY-NOTICES.txt',
]) {
  fingerprint.update(readFileSync(join('lib', name)));
}
writeFileSync(
  'lib/release.json',
  JSON.stringify({ version: manifest.version, fingerprint: fingerprint.digest('hex') }),
);

await validateThemes();
