// Plugins that leave out the parts of bundled packages that never run here.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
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

export const omissions = queueOnly;
