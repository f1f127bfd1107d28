import sharp from 'sharp';
import { expect, test } from 'vitest';
import { docx } from '../../src/formats/docx/format.js';
import { print } from '../../src/formats/print/format.js';
import { unzip } from '../support/judges.js';
import { describeWith } from '../support/needs.js';
import { pdfImages, plainPicture } from '../support/pdf.js';
import { preparedBook, read } from '../support/read.js';
import { render } from '../support/render.js';

const picture = async (density, width = 300, format = 'png') =>
  sharp(await plainPicture(width, 150))
    .withDensity(density)
    .toFormat(format)
    .toBuffer();

describeWith(['pdfimages'], 'a picture that is given no size', () => {
  test.each([
    ['png', 300, '', 300],
    ['jpeg', 300, '', 300],
    ['png', 144, '', 144],
    ['png', 1200, '', 300],
    ['png', 72, '', 96],
    ['png', 300, 'image-dpi: 96', 96],
    ['png', 72, 'image-dpi: 200', 200],
    ['png', 300, 'dialect: mdbook', 96],
    ['png', 300, 'dialect: mdbook\nimage-dpi: own', 300],
  ])('a %s of %i dpi under "%s" prints at %i', async (format, density, settings, dpi) => {
    const prepared = await preparedBook({
      'codexis.yaml': `title: T\n${settings}`,
      'a.md': '# One\n\n![Red](p.img)',
      'p.img': await picture(density, 300, format),
    });
    const { path, diagnostics } = await render(print, prepared);
    expect(await pdfImages(path)).toMatchObject([{ dpi }]);
    expect(diagnostics.some(({ code }) => code === 'low-resolution')).toBe(dpi < 300);
  });

  test('has the same size in Word, unless it has a page to fill', async () => {
    const text = '# One\n\n![Red](p.png)\n\n![Red](p.png){.full-page}\n\n![Red](p.png){width=100%}';
    const prepared = await preparedBook({ 'a.md': text, 'p.png': await picture(300) });
    const xml = String(unzip((await render(docx, prepared)).path).get('word/document.xml'));
    const [own, plate, whole] = [...xml.matchAll(/<wp:extent cx="(\d+)"/g)].map(([, emus]) => emus / 914_400);
    expect([own, plate]).toEqual([1, whole]);
  });
});

test.each([
  ['![A](small.png)\n\n![B](small.png)', '', [['2 pictures are smaller', 3]]],
  ['![A](wide.png)\n\n![B](small.png)', '', [['This picture is smaller', 5]]],
  ['![A](small.png){width=50%}\n\n![B](small.png){.full-page}', '', []],
  ['![A](small.png)', 'image-dpi: own', []],
])('the notice for %j under "%s"', async (text, settings, expected) => {
  const { diagnostics } = await read({
    'codexis.yaml': `title: T\n${settings}`,
    'a.md': `# One\n\n${text}`,
    'small.png': await picture(300),
    'wide.png': await picture(300, 2000),
  });
  expect(diagnostics).toMatchObject(
    expected.map(([words, line]) => ({
      code: 'assumed-size',
      message: expect.stringContaining(words),
      line,
    })),
  );
});
