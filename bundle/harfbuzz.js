/**
 * harfbuzzjs awaits its WebAssembly at its top level, which CommonJS cannot do. Node needs no wait, so these edits have
 * it compile at once, from beside the bundle.
 */
const EDITS = {
  'harfbuzz.js': [
    ['const{createRequire}=await import("module");var require=createRequire(import.meta.url)', ''],
    ['wasmExports=await createWasm()', 'wasmExports;createWasm()'],
  ],
  'index.mjs': [
    [
      'init(await createHarfBuzz());',
      `const wasm = new WebAssembly.Module(require('node:fs').readFileSync(new URL('harfbuzz.wasm', import.meta.url)));
      const runtime = { instantiateWasm: (imports, done) => done(new WebAssembly.Instance(wasm, imports)) };
      createHarfBuzz(runtime);
      init(runtime);`,
    ],
  ],
};

export const harfbuzzAtOnce = {
  name: 'harfbuzz-at-once',
  transform: {
    filter: { id: /harfbuzzjs[/\\]dist/ },
    handler(source, path) {
      return EDITS[path.split(/[/\\]/).at(-1)].reduce((code, [old, replacement]) => {
        if (!code.includes(old)) throw new Error(`${path} no longer has ${old}`);
        return code.replace(old, replacement);
      }, source);
    },
  },
};
