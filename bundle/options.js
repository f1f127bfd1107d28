import { join } from 'node:path';
import { chunkName } from './chunks.js';
import { manifest, ROOT } from './project.js';

/** Optional dependencies of the queue's packages, which work without them. */
const OPTIONAL = ['pg', '@valkey/valkey-glide', 'msgpackr-extract', 'supports-color'];

/** Packages under "dependencies" stay outside. A package under "devDependencies" that the source imports is bundled. */
export const nodeOptions = {
  cwd: ROOT,
  input: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    worker: 'src/build/worker.ts',
    proofer: 'src/preview/proofs/start.ts',
    pictures: 'src/images/thread.ts',
    citations: 'src/manuscript/citations/thread.ts',
  },
  platform: 'node',
  preserveEntrySignatures: 'allow-extension',
  transform: { target: 'node20.19' },
  external: [...Object.keys(manifest.dependencies), ...OPTIONAL].map((name) => new RegExp(`^${name}(/|$)`)),
  // The ES modules that a package offers let what is unused be shaken out, such as most of S3.
  resolve: {
    mainFields: ['module', 'main'],
    // yaml's entry for Node is CommonJS, so its ES modules for browsers are taken.
    alias: { yaml: join(ROOT, 'node_modules/yaml/browser/index.js') },
  },
  output: {
    comments: false,
    // Flat, so that every chunk finds the package's root one folder up, as src/installation.ts does.
    entryFileNames: '[name].js',
    chunkFileNames: '[name]-[hash].js',
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ name: chunkName, debugName: 'common' }],
    },
  },
};
