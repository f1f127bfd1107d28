import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { pdf } from '../../../src/formats/pdf/format.js';
import { print } from '../../../src/formats/print/format.js';
import { loadManuscript } from '../../../src/manuscript/load.js';
import { itemsOf, paragraph, SMALL, typeset } from '../../support/layout.js';
import { ROOT } from '../../support/needs.js';
import { picture } from '../../support/random-book.js';
import { render } from '../../support/render.js';

/** The second chapter has a private-use character, which no font has, on the second line of a paragraph. */
const book = (first, svg = picture(20, 20)) => ({
  'book.md': `---\ntitle: Tides\n---\n\n# Ebb\n\n${first}\n\n# Flood\n\nIn\n\uE123\n\n![](p.svg)\n\n${paragraph('b', 30)}\n`,
  'p.svg': svg,
});

describe('cached layouts', () => {
  it('sets only the edited chapter again, even when later ones move to other lines and the other side', async () => {
    const kept = new Map();
    const before = await typeset(book('Out.'), { design: SMALL, kept });
    const count = kept.size;
    const edited = book(paragraph('a', 14));
    const after = await typeset(edited, { design: SMALL, kept });
    expect(kept.size).toBe(count + 1);
    expect(after.body.length - before.body.length).toBe(1);
    expect(after).toEqual(await typeset(edited, { design: SMALL }));
    expect(after.diagnostics).toMatchObject([{ code: 'missing-glyph', file: 'book.md', line: 25 }]);
    expect(after.pages.flatMap((page) => itemsOf(page, 'image'))).toMatchObject([
      { at: { file: 'book.md', line: 27 } },
    ]);
  });

  it.each([
    ['design', book('Out.'), { design: { ...SMALL, leading: 15 } }],
    ['medium', book('Out.'), { design: SMALL, medium: 'print' }],
    ['picture', book('Out.', picture(20, 60)), { design: SMALL }],
  ])('does not serve a layout that was made for another %s', async (_, files, options) => {
    const kept = new Map();
    await typeset(book('Out.'), { design: SMALL, kept });
    expect(await typeset(files, { ...options, kept })).toEqual(await typeset(files, options));
  });

  it('reuses the very pages of an unchanged chapter from memory, and forgets those of an old one', async () => {
    const layouts = new Map();
    const before = await typeset(book('Out.'), { design: SMALL, layouts });
    const count = layouts.size;
    const after = await typeset(book('Far out.'), { design: SMALL, layouts });
    expect(after.body.at(-1).body.items).toBe(before.body.at(-1).body.items);
    expect(layouts.size).toBe(count);
  });

  it.each([
    ['has moved to other lines', book(paragraph('a', 14))],
    ['has a picture of another size', book('Out.', picture(20, 60))],
    [
      'has gained a language',
      { ...book('Out.'), 'book.md': book('Out.')['book.md'].replace('Flood', 'Flood {lang=de}') },
    ],
    ['has lost its end', { ...book('Out.'), 'book.md': book('Out.')['book.md'].replace(/b1.*/s, '') }],
  ])('sets from memory as it would afresh a chapter that %s', async (_, edited) => {
    const layouts = new Map();
    await typeset(book('Out.'), { design: SMALL, layouts });
    expect(await typeset(edited, { design: SMALL, layouts })).toEqual(
      await typeset(edited, { design: SMALL }),
    );
  });

  it.each([pdf, print])('gives $name the same bytes cold, cached and half cached', async (format) => {
    const { prepared } = await loadManuscript(join(ROOT, 'fixtures/technical'), { cwd: ROOT });
    const kept = new Map();
    const build = async () => {
      const { path, diagnostics } = await render(format, prepared, { kept });
      return [readFileSync(path).toString('base64'), diagnostics];
    };
    const cold = await build();
    expect(await build()).toEqual(cold);
    for (const key of [...kept.keys()].filter((_, index) => index % 2 === 0)) kept.delete(key);
    expect(await build()).toEqual(cold);
  });
});
