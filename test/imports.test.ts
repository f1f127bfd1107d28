import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { FORMATS } from '../src/formats/registry.js';
import { routeOptionsOf } from '../src/formats/route-options.js';
import { ROOT } from './support/needs.js';

/** Each may import only from those before it. */
const LAYERS =
  `installation engine diagnostics book disk config fonts math images converters diagrams manuscript typeset paint markup
  stores formats cache build check queue preview index cli`.split(/\s+/);

const SOLE_IMPORTERS = {
  'markdown-it': 'manuscript',
  parse5: 'manuscript',
  temml: 'math',
  mhchemparser: 'math',
  sharp: 'images',
  '@viz-js': 'diagrams',
  harfbuzzjs: 'fonts',
  pdfkit: 'paint',
  bullmq: 'queue',
  ioredis: 'queue',
  '@aws-sdk': 'queue',
  commander: 'cli',
};

const files = readdirSync(join(ROOT, 'src'), { recursive: true })
  .map((name) => name.replaceAll('\\', '/'))
  .filter((name) => name.endsWith('.ts') && !name.endsWith('.d.ts'))
  .map((name) => ({ name, text: readFileSync(join(ROOT, 'src', name), 'utf8') }));

const imports = files.flatMap(({ name, text }) =>
  [...text.matchAll(/(?:\bfrom |\bimport\(?\s*)['`]([^'`]+)['`]/g)].map(([, specifier]) => ({
    from: name,
    ...(specifier.startsWith('.')
      ? { to: posix.join(posix.dirname(name), specifier) }
      : { library: specifier }),
  })),
);

const layerOf = (name) => name.split(/[/.]/)[0];
const formatOf = (name) => /^formats\/([^/]+)\//.exec(name)?.[1];

test('every file is in a layer, and imports were found', () => {
  expect(files.filter(({ name }) => !LAYERS.includes(layerOf(name)))).toEqual([]);
  expect(imports.length).toBeGreaterThan(files.length);
});

test('imports go one way', () => {
  const upward = imports.filter(
    ({ from, to }) => to && LAYERS.indexOf(layerOf(to)) > LAYERS.indexOf(layerOf(from)),
  );
  expect(upward).toEqual([]);
});

test('no format imports another', () => {
  const crossing = imports.filter(
    ({ from, to }) => to && formatOf(from) && formatOf(to) && formatOf(from) !== formatOf(to),
  );
  expect(crossing).toEqual([]);
});

test('only the registry knows the formats', () => {
  expect(imports.filter(({ from, to }) => to && formatOf(to) && layerOf(from) !== 'formats')).toEqual([]);
});

test('build and queue name no format, and no option of one', () => {
  // `--pdf-jobs` is a limit on every format that says `pdf: true`, and the queue has a lane for those.
  const PDF_LIMIT = /\bpdf(?=Jobs|Slots|[?:,]| \?| }|\)|;)|PDF_LANE = 'pdf'|--pdf-jobs/g;
  const names = [...FORMATS, ...routeOptionsOf(FORMATS)].map(({ name }) => name);
  // A book that is submitted to a builder is a submission too, so that format counts only as a string.
  const spellings = names.map((name) => (name === 'submission' ? "(?<=')submission" : name));
  const pattern = new RegExp(`\\b(${spellings.join('|')})(?![a-z])`, 'g');
  const named = files
    .filter(({ name }) => ['build', 'queue'].includes(layerOf(name)))
    .flatMap(({ name, text }) => {
      const code = text.replace(/\/\*.*?\*\/|^\s*\/\/[^\n]*/gms, '').replace(PDF_LIMIT, '');
      return (code.match(pattern) ?? []).map((word) => `${name}: ${word}`);
    });
  expect(names).toEqual(expect.arrayContaining(['epub', 'kfxVia']));
  expect(named).toEqual([]);
});

test.each(Object.entries(SOLE_IMPORTERS))('%s is imported only by %s', (name, layer) => {
  const users = imports
    .filter(({ library }) => library?.split('/')[0] === name)
    .map(({ from }) => layerOf(from));
  expect(users.filter((user) => user !== layer)).toEqual([]);
});

test('the Book and the typesetter do no I/O', () => {
  const io = imports.filter(({ library }) => /^node:(fs|child_process|net|http)/.test(library ?? ''));
  expect(io.filter(({ from }) => ['book', 'typeset'].includes(layerOf(from)))).toEqual([]);
});

test('only the command line prints', () => {
  const printers = files.filter(({ text }) => /\bconsole\.\w+\(|process\.std(out|err)\b/.test(text));
  expect(printers.map(({ name }) => name).filter((name) => layerOf(name) !== 'cli')).toEqual([]);
});
