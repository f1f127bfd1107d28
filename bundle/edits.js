// Small edits to the code of bundled packages. The build fails when the text that one replaces is gone.

const EDITS = {
  // harfbuzzjs awaits its WebAssembly at its top level, which CommonJS cannot do, and Node has no need of.
  'harfbuzzjs/dist/harfbuzz.js': [
    ['const{createRequire}=await import("module");var require=createRequire(import.meta.url)', ''],
    ['wasmExports=await createWasm()', 'wasmExports;createWasm()'],
  ],
  'harfbuzzjs/dist/index.mjs': [
    [
      'init(await createHarfBuzz());',
      `const path = require('node:module').createRequire(import.meta.url).resolve('harfbuzzjs/dist/harfbuzz.wasm');
      const wasm = new WebAssembly.Module(require('node:fs').readFileSync(path));
      const runtime = { instantiateWasm: (imports, done) => done(new WebAssembly.Instance(wasm, imports)) };
      createHarfBuzz(runtime);
      init(runtime);`,
    ],
  ],
  // No PDF is encrypted, and the tables of its ciphers are half of the time that it takes to load pdfkit.
  'pdfkit/js/pdfkit.node.mjs': [[/^const SHA256_K = .*?^(?=function randomBytes)/ms, '']],
};

export const edits = {
  name: 'edits',
  transform(source, path) {
    const own = EDITS[path.replaceAll('\\', '/').split('/node_modules/').at(-1)];
    return own?.reduce((code, [old, replacement]) => {
      const edited = code.replace(old, replacement);
      if (edited === code) throw new Error(`${path} no longer has ${old}`);
      return edited;
    }, source);
  },
};
