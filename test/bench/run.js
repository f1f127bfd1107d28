// `npm run bench` runs every benchmark, and `npm run bench -- novel rebuild` only those named.
// They need Linux, ../shared, Calibre, and pandoc, typst, pdftotext and chromium on the PATH.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, ROOT } from './measure.js';

const ALL = [
  'novel',
  'release',
  'technical',
  'textbook',
  'textbook-preview',
  'textbook-growth',
  'word',
  'start-up',
  'growth',
  'memory',
  'spacing',
  'kindle',
  'rebuild',
  'preview',
  'batch',
  'editions',
  'queue',
  'images',
  'formulas',
];
const names = process.argv.length > 2 ? process.argv.slice(2) : ALL;
const unknown = names.filter((name) => !ALL.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is called ${unknown.join(' or ')}. There are: ${ALL.join(', ')}.`);
  process.exit(2);
}

// It can triple the time of a bare Node, and so flatter the ratios to that.
delete process.env.NODE_EXTRA_CA_CERTS;

const scratch = mkdtempSync(join(tmpdir(), 'codexis-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// These fill Node's compile cache, where it has one.
for (const book of ['novel', 'technical']) {
  await build(scratch, join(ROOT, 'fixtures', book), 'pdf,epub,html');
}

console.log(`Node ${process.versions.node} on ${cpus().length} × ${cpus()[0].model}\n`);
console.log('| Work | Measured | Result | Target | |\n|---|---|---|---|---|');
for (const name of names) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  const { default: benchmark } = await import(`./${name}.js`);
  for await (const { work, measured, value, atLeast, atMost, unit = '' } of benchmark(folder)) {
    const met = atLeast === undefined ? value <= atMost : value >= atLeast;
    const target = atLeast === undefined ? `≤ ${atMost}` : `≥ ${atLeast}`;
    const result = Number(value.toPrecision(3));
    console.log(
      `| ${work} | ${measured} | ${result}${unit} | ${target}${unit} | ${met ? 'met' : 'MISSED'} |`,
    );
  }
}
