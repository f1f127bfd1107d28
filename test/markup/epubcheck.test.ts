import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inlineRuns, plainText, sectionBlocks, sectionInlines } from '../../src/book/walk.js';
import { kindleEpub } from '../../src/formats/epub/format.js';
import { installedFile } from '../../src/installation.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { epubcheck } from '../support/judges.js';
import { describeWith, ROOT, shared } from '../support/needs.js';
import { preparedBook } from '../support/read.js';
import { everyNode } from './every-node.js';
import { epubOf, htmlOf, textOf, withSettings } from './outputs.js';

const squeezed = (text) => text.replace(/\s+/g, '');

/** The pieces of the book's text and code that an output lacks. */
function missingText({ sections }, tree) {
  const output = squeezed(textOf(tree));
  // Most pieces are found just after the one before, which keeps this quick on a long novel.
  let place = 0;
  const found = (piece) => {
    place = output.indexOf(piece, place);
    if (place < 0) place = output.indexOf(piece);
    return place >= 0;
  };
  return sections.flatMap((section) => {
    const titled = section.showTitle ? (section.opener?.title ?? section.title) : [];
    const pieces = [
      ...sectionInlines({ ...section, title: titled }).map(({ text }) => text ?? ''),
      ...sectionBlocks(section).flatMap(({ kind, lines }) =>
        kind === 'code' ? lines.flat().map(({ text }) => text) : [],
      ),
    ].map(squeezed);
    return pieces.filter((piece) => !found(piece));
  });
}

async function expectSound(prepared, options) {
  const book = await epubOf(prepared, options);
  expect(missingText(prepared.book, book.text)).toEqual([]);
  expect(await epubcheck(book.path)).toEqual([]);
}

async function expectSoundAt(path) {
  const { prepared, diagnostics } = await loadManuscript(path, {});
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(missingText(prepared.book, (await htmlOf(prepared)).text)).toEqual([]);
  await expectSound(prepared);
}

test('text that is lacking would be noticed', async () => {
  const { book } = await preparedBook('# One\n\nEbb.\n\n# Two\n\nFlood.');
  expect(missingText(book, 'One Ebb. Two')).toEqual(['Flood.']);
});

describeWith(['epubcheck'], 'EPUBCheck finds nothing in', () => {
  test('every kind of node, with a page starting in every run, a font and extra CSS', async () => {
    const specimen = await preparedBook(await everyNode());
    const prepared = withSettings(specimen, {
      design: { fonts: { body: { regular: 'font' }, fallback: [] } },
      ebook: { css: '@import "a.css"; .own { color: teal; direction: rtl; background: url(a.png)' },
    });
    prepared.assets = { ...specimen.assets, font: { path: installedFile('fonts/DejaVuSans.ttf') } };
    const pageStarts = prepared.book.sections
      .flatMap(({ blocks }, section) => [
        { section },
        ...inlineRuns(blocks).map((inlines, run) => ({
          section,
          place: { run, offset: plainText(inlines).length >> 1 },
        })),
      ])
      .map((start, index) => ({ ...start, folio: String(index + 1) }));
    await expectSound(prepared, { inputs: { print: { pageStarts } } });
  });

  test('the Kindle profile of every kind of node', async () => {
    await expectSound(await preparedBook(await everyNode()), { format: kindleEpub });
  });

  test('a right-to-left book with no heading and no metadata but its language', async () => {
    await expectSound(await preparedBook('---\nlang: ar\n---\nمد وجزر', { theme: 'large-print' }));
  });

  test('formulas with bra-ket bars, and colours that MathML has no names for', async () => {
    const tex = String.raw`\braket{a|b} \Set{x|y} \textcolor{orange}{x} \colorbox{nonesuch}{y} \cancel[color=red]{z}`;
    await expectSound(await preparedBook(`# One\n\n$${tex}$`));
  });

  test.each(['novel', 'technical'])('the %s fixture', (name) => expectSoundAt(join(ROOT, 'fixtures', name)));
});

describeWith(['epubcheck', '../shared'], 'EPUBCheck finds nothing, and no text is lost, in', () => {
  test.each([
    'hamlet.md',
    'moby-dick.md',
    'pride-and-prejudice.md',
    'war-and-peace.md',
    'nomicon',
    ...['AUTHORS', 'README-de', 'README-el', 'README-ja', 'README-ru'].map(
      (name) => `command-line/${name}.md`,
    ),
  ])('%s', (name) => expectSoundAt(shared('corpus', name)));
});
