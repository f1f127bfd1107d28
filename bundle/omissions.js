// esbuild plugins that leave out the parts of bundled packages that never run here.
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readJson } from './options.js';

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

export const omissions = [packagerOnly, writerOnly, queueOnly];
