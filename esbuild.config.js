// Makes lib/: the bundled source, the fonts, and the licences of both.
// Packages under "dependencies" stay imports; a package under "devDependencies" that the source imports is bundled.
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'esbuild';

process.chdir(import.meta.dirname);
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const manifest = readJson('package.json');
const fonts = [
  ...Object.values(readJson('src/fonts/bundled.json')),
  ...readJson('src/formats/html/web-fonts.json'),
];

for (const name of existsSync('lib') ? readdirSync('lib') : []) {
  if (name !== 'types') rmSync(join('lib', name), { recursive: true });
}

/**
 * epub-gen-memory only packages finished files here, so its HTML sanitiser, downloader, media types and option
 * checks never run. Loading them, and JSZip's copy of Node's streams, would take as long as writing a novel's EPUB.
 */
const packagerOnly = {
  name: 'packager-only',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^readable-stream$/ }, ({ importer }) =>
      importer.includes('jszip') ? { path: 'node:stream', external: true } : undefined,
    );
    onResolve({ filter: /^(\.\/(html-parse|fetchable|predicates)|mime)$/ }, ({ path, importer }) => {
      if (!importer.includes('epub-gen-memory')) return undefined;
      return path === './predicates'
        ? { path: join(dirname(importer), 'predicates-nop.js') }
        : { path, namespace: 'unused' };
    });
    onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: "exports.fixHTML = () => '';" }));
  },
};

/**
 * pdfkit is handed text that is already shaped and broken into lines, in TrueType and OpenType files. Its line
 * breaker, and fontkit's web fonts and shapers of complex scripts, would be half of the time that it takes to load.
 */
const WRITER_STAND_INS = {
  linebreak: 'export const LineBreaker = undefined;',
  fontkit: `
    import { registerFormat } from 'fontkit/core';
    import { TTFFont } from 'fontkit/formats/TTFFont';
    import { TrueTypeCollection } from 'fontkit/formats/TrueTypeCollection';
    registerFormat(TTFFont);
    registerFormat(TrueTypeCollection);
    export { create } from 'fontkit/core';`,
};
const writerOnly = {
  name: 'writer-only',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(fontkit|linebreak)$/ }, ({ path }) => ({ path, namespace: 'writer' }));
    onLoad({ filter: /./, namespace: 'writer' }, ({ path }) => ({
      contents: WRITER_STAND_INS[path],
      resolveDir: '.',
    }));
  },
};

/**
 * The queue's packages, as ES modules, so that what is unused is shaken out: BullMQ's other databases, and most of
 * S3. Its optional drivers are left out, and so is all code that could ask a metadata service for credentials.
 */
const NO_METADATA = `
  const refuse = () => {
    throw Object.assign(new Error('Metadata services are not asked.'), { name: 'CredentialsProviderError' });
  };
  export { refuse as defaultProvider, refuse as fromHttp, refuse as fromContainerMetadata };
  export { refuse as fromInstanceMetadataSource };
  export const getInstanceMetadataRegion = async () => undefined;`;
const queueOnly = {
  name: 'queue-only',
  setup({ onResolve, onLoad }) {
    const metadata = /credential-provider-(node|http|imds)$|\/getInstanceMetadataRegion$/;
    onResolve({ filter: metadata }, () => ({ path: 'metadata', namespace: 'refused' }));
    onLoad({ filter: /./, namespace: 'refused' }, () => ({ contents: NO_METADATA }));
    onResolve({ filter: /^(pg|@valkey\/valkey-glide|msgpackr-extract|supports-color)$/ }, () => ({
      external: true,
    }));
    onResolve({ filter: /^(bullmq|@(aws-sdk|smithy)\/[\w-]+)$/ }, ({ path }) => {
      const { module } = readJson(`node_modules/${path}/package.json`);
      return { path: realpathSync(join('node_modules', path, module)), sideEffects: false };
    });
  },
};

const { metafile } = await build({
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    worker: 'src/build/worker.ts',
    proofer: 'src/preview/proofs/serve.ts',
  },
  // Flat, so that every chunk finds the package's root one folder up, as src/installation.ts does.
  outdir: 'lib',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: Object.keys(manifest.dependencies),
  // Bundled CommonJS packages call require for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  plugins: [packagerOnly, writerOnly, queueOnly],
  metafile: true,
  logLevel: 'warning',
});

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
const packages = new Set(
  shipped.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
);
const notices = [...packages].sort().map((folder) => {
  const { name, version, license } = readJson(join(folder, 'package.json'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^licen[cs]e/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8'));
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
});
writeFileSync('lib/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n`));

const fingerprint = createHash('sha256').update(JSON.stringify([manifest.version, manifest.dependencies]));
for (const path of [...Object.keys(metafile.outputs).sort(), 'lib/THIRD-PARTY-NOTICES.txt']) {
  fingerprint.update(readFileSync(path));
}
writeFileSync(
  'lib/release.json',
  JSON.stringify({ version: manifest.version, fingerprint: fingerprint.digest('hex') }),
);
