import { edits } from './edits.js';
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
  // Of harfbuzzjs, only the WebAssembly stays outside.
  external: Object.keys(manifest.dependencies).filter((name) => name !== 'harfbuzzjs'),
  plugins: [...omissions, edits],
  output: {
    // Node 20 can keep the bytecode of CommonJS, and not of ES modules.
    format: 'cjs',
    dynamicImportInCjs: false,
    strict: true,
    comments: false,
    // Flat, so that every chunk finds the package's root one folder up, as src/installation.ts does.
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
  },
};
