// Plugins that leave out the parts of bundled packages that never run here.
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT, readJson } from './project.js';

const PACKAGES = join(ROOT, 'node_modules');

/** Puts `source` in the place of the imports that match, in the files that do. */
function standIn(name, imports, source, importers = /./) {
  // Beside the packages, so that it can import them.
  const path = join(PACKAGES, `${name}.js`);
  return {
    name,
    resolveId: {
      filter: { id: imports },
      handler: (_, importer) => (importers.test(importer) ? path : null),
    },
    load: { filter: { id: new RegExp(`${name}\\.js$`) }, handler: (id) => (id === path ? source : null) },
  };
}

function redirect(imports, to) {
  return { name: `redirect ${imports}`, resolveId: { filter: { id: imports }, handler: to } };
}

/**
 * epub-gen-memory only packages finished files here, so its HTML sanitiser, downloader, media types and option
 * checks never run. Loading them, and JSZip's copy of Node's streams, would take as long as writing a novel's EPUB.
 */
const PACKAGER = /epub-gen-memory/;
const packagerOnly = [
  standIn('no-content', /^(\.\/(html-parse|fetchable)|mime)$/, "exports.fixHTML = () => '';", PACKAGER),
  redirect(/^\.\/predicates$/, (_, importer) =>
    PACKAGER.test(importer) ? join(dirname(importer), 'predicates-nop.js') : null,
  ),
  redirect(/^readable-stream$/, (_, importer) =>
    importer.includes('jszip') ? { id: 'node:stream', external: true } : null,
  ),
];

/**
 * pdfkit is handed text that is already shaped and broken into lines, in TrueType and OpenType files. Its line
 * breaker, and fontkit's web fonts and shapers of complex scripts, would be half of the time that it takes to load.
 */
const writerOnly = [
  standIn('no-line-breaker', /^linebreak$/, 'export const LineBreaker = undefined;'),
  standIn(
    'fontkit-for-subsets',
    /^fontkit$/,
    `import { registerFormat } from 'fontkit/core';
    import { TTFFont } from 'fontkit/formats/TTFFont';
    import { TrueTypeCollection } from 'fontkit/formats/TrueTypeCollection';
    registerFormat(TTFFont);
    registerFormat(TrueTypeCollection);
    export { create } from 'fontkit/core';`,
  ),
];

/**
 * The queue's packages, as ES modules, so that what is unused is shaken out: BullMQ's other databases, and most of
 * S3. Its optional drivers are left out, and so is all code that could ask a metadata service for credentials.
 */
const queueOnly = [
  standIn(
    'no-metadata',
    /credential-provider-(node|http|imds)$|\/getInstanceMetadataRegion$/,
    `const refuse = () => {
      throw Object.assign(new Error('Metadata services are not asked.'), { name: 'CredentialsProviderError' });
    };
    export { refuse as defaultProvider, refuse as fromHttp, refuse as fromContainerMetadata };
    export { refuse as fromInstanceMetadataSource };
    export const getInstanceMetadataRegion = async () => undefined;`,
  ),
  redirect(/^(pg|@valkey\/valkey-glide|msgpackr-extract|supports-color)$/, (id) => ({ id, external: true })),
  redirect(/^(bullmq|@(aws-sdk|smithy)\/[\w-]+)$/, (name) => {
    const { module } = readJson(`node_modules/${name}/package.json`);
    return { id: realpathSync(join(PACKAGES, name, module)), moduleSideEffects: false };
  }),
];

export const omissions = [...packagerOnly, ...writerOnly, ...queueOnly];
