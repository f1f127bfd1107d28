import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { edits } from './edits.js';
import { omissions } from './omissions.js';

export const ROOT = join(import.meta.dirname, '..');

export const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));

export const manifest = readJson('package.json');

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
