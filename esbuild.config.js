// Makes lib/: the bundled source, the fonts, and the licences of both.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { noticesFor } from './bundle/notices.js';
import { omissions } from './bundle/omissions.js';
import { manifest, nodeOptions, readJson } from './bundle/options.js';

process.chdir(import.meta.dirname);
const fonts = [
  ...Object.values(readJson('src/fonts/bundled.json')),
  ...readJson('src/formats/html/web-fonts.json'),
];

for (const name of existsSync('lib') ? readdirSync('lib') : []) {
  if (name !== 'types') rmSync(join('lib', name), { recursive: true });
}

// Flat, so that every chunk finds the package's root one folder up, as src/installation.ts does.
const { metafile } = await build({ ...nodeOptions, outdir: 'lib', plugins: omissions, metafile: true });

// The page of `codexis preview`.
await build({
  entryPoints: ['index.html', 'main.ts', 'style.css'].map((name) => `src/preview/browser/${name}`),
  outdir: 'lib/browser',
  bundle: true,
  format: 'esm',
  target: 'es2023',
  loader: { '.html': 'copy' },
  logLevel: 'warning',
});

// fontkit reads its table of Unicode properties from beside its code.
cpSync('node_modules/unicode-properties/data.trie', 'lib/data.trie');
mkdirSync('lib/fonts', { recursive: true });
for (const path of fonts) cpSync(join('node_modules', path), join('lib/fonts', basename(path)));

const shipped = [...Object.keys(metafile.inputs), ...fonts.map((path) => `node_modules/${path}`)];
writeFileSync('lib/THIRD-PARTY-NOTICES.txt', noticesFor(shipped));

const fingerprint = createHash('sha256').update(JSON.stringify([manifest.version, manifest.dependencies]));
for (const path of [...Object.keys(metafile.outputs).sort(), 'lib/THIRD-PARTY-NOTICES.txt']) {
  fingerprint.update(readFileSync(path));
}
writeFileSync(
  'lib/release.json',
  JSON.stringify({ version: manifest.version, fingerprint: fingerprint.digest('hex') }),
);
