import { omissions } from './omissions.js';
import { manifest, ROOT } from './project.js';

/** Packages under "dependencies" stay outside. A package under "devDependencies" that the source imports is bundled. */
export const nodeOptions = {
  cwd: ROOT,
  input: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    worker: 'src/build/worker.ts',
    proofer: 'src/preview/proofs/start.ts',
  },
  platform: 'node',
  transform: { target: 'node20.19' },
  external: Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`)),
  plugins: [...omissions],
  output: {
    comments: false,
    // Flat, so that every chunk finds the package's root one folder up, as src/installation.ts does.
    entryFileNames: '[name].js',
    chunkFileNames: '[name]-[hash].js',
  },
};
