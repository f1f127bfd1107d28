import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { inlineRuns, plainText } from '../../src/book/walk.js';
import { epub, kindleEpub } from '../../src/formats/epub/format.js';
import { installedFile } from '../../src/installation.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { diagram, photograph } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';
import { everyNode } from './every-node.js';
import { all, epubOf, textOf, withSettings } from './outputs.js';

const specimen = await preparedBook(await everyNode());
const dot = await diagram().png().toBuffer();

const imagesOf = ({ entries }) => [...entries.keys()].filter((name) => name.startsWith('OEBPS/images/'));
const navOf = (book, type) => all(book.xml('toc.xhtml'), 'nav', { 'epub:type': type })[0];

/** A list of links as `[title, [children]]`. */
const outline = (list) =>
  list.children
    .filter(({ name }) => name === 'li')
    .map(({ children: [link, below] }) => (below ? [textOf(link), outline(below)] : textOf(link)));

describe('the package', () => {
  test('starts with an uncompressed mimetype, and has no folder entries', async () => {
    const { path, entries } = await epubOf('Text.');
    expect(readFileSync(path).toString('latin1', 30, 58)).toBe('mimetypeapplication/epub+zip');
    expect([...entries.keys()].filter((name) => name.endsWith('/'))).toEqual([]);
  });

  test('gives the metadata, and a JPEG cover to both generations of reader', async () => {
    const { opf, file } = await epubOf(specimen);
    expect(all(opf, 'dc:title').map(textOf)).toEqual(['Every Node', 'A Specimen']);
    expect(all(opf, 'dc:creator').map(textOf)).toEqual(['A. N. Author', 'The Codexis Project']);
    expect(all(opf, 'dc:identifier').map(textOf)).toEqual(['urn:isbn:9780000000002']);
    const { id, href } = all(opf, 'item', { properties: 'cover-image' })[0].attributes;
    expect(all(opf, 'meta', { name: 'cover' })[0].attributes.content).toBe(id);
    const { format, width, height } = await sharp(file(href)).metadata();
    expect(format).toBe('jpeg');
    expect(width * height).toBeLessThan(4e6);
  });

  test('puts the dedication, without its heading, on a page before the contents', async () => {
    const { bodies } = await epubOf(specimen);
    expect([...bodies.keys()].slice(0, 6)).toEqual([
      'cover.xhtml',
      'title-page.xhtml',
      'copyright.xhtml',
      'section-001.xhtml',
      'contents.xhtml',
      'section-002.xhtml',
    ]);
    expect(textOf(bodies.get('section-001.xhtml')).trim()).toBe('For the compositor.');
    expect(textOf(bodies.get('copyright.xhtml'))).toMatch(/© 2026 The Codexis Project[\s\S]*ISBN 978/);
  });

  test('prefers the author’s copyright page to a generated one', async () => {
    const { bodies } = await epubOf('---\nrights: Ours\n---\n# Copyright\n\nMine.\n\n# One\n\nText.');
    expect(bodies.has('copyright.xhtml')).toBe(false);
  });

  test('gives a part and each chapter a file, and nests both menus', async () => {
    const book = await epubOf('# Part One {.part}\n\n## Ebb\n\nFirst.\n\n### Slack\n\n## Flood\n\nSecond.');
    expect(book.text.children.map((body) => all(body, 'section')[0].attributes.role)).toEqual([
      'doc-part',
      'doc-chapter',
      'doc-chapter',
    ]);
    expect(outline(all(navOf(book, 'toc'), 'ol')[0])).toEqual([['Part One', [['Ebb', ['Slack']], 'Flood']]]);
    const points = all(book.xml('toc.ncx'), 'navPoint');
    expect(points.map((point) => all(point, 'navPoint').length)).toEqual([4, 2, 1, 1]);
  });

  test('has landmarks, and every link in it leads somewhere', async () => {
    const book = await epubOf(specimen);
    expect(all(navOf(book, 'landmarks'), 'a').map(({ attributes }) => attributes['epub:type'])).toEqual([
      'cover',
      'titlepage',
      'copyright-page',
      'toc',
      'bodymatter',
      'index',
    ]);
    const links = [...book.bodies, ['toc.xhtml', book.xml('toc.xhtml')]].flatMap(([from, body]) =>
      all(body, 'a').map(({ attributes: { href } }) => ({ href, from })),
    );
    expect(links.length).toBeGreaterThan(30);
    expect(links.filter(({ href, from }) => !href.startsWith('https:') && !book.follow(href, from))).toEqual(
      [],
    );
  });

  test('names generated pages in the book’s language', async () => {
    const { bodies } = await epubOf('---\nlang: de\n---\n# Eins\n\nText.\n\n# Zwei\n\nText.');
    expect(textOf(all(bodies.get('contents.xhtml'), 'h1')[0])).toBe('Inhalt');
  });

  test('turns a right-to-left book’s pages the other way, and keeps its code left to right', async () => {
    const { opf, xml, text } = await epubOf('---\nlang: he\n---\n# גאות\n\nמים\n\n```\na = b;\n```');
    expect(all(opf, 'spine')[0].attributes['page-progression-direction']).toBe('rtl');
    expect(xml('section-001.xhtml').attributes).toMatchObject({ dir: 'rtl', lang: 'he', 'xml:lang': 'he' });
    expect(all(text, 'pre')[0].attributes.dir).toBe('ltr');
  });

  test('is the same bytes in another time zone', async () => {
    const cwd = folderWith(await everyNode());
    const built = [];
    for (const [index, TZ] of ['Pacific/Kiritimati', 'America/Los_Angeles'].entries()) {
      const args = ['build', 'book.md', '-f', 'epub,html', '--no-cache', '-o', `out${index}`];
      expect((await codexis(args, { cwd, env: { TZ } })).exitCode).toBe(0);
      built.push(
        ['epub', 'html'].map((format) => readFileSync(join(cwd, `out${index}/book.${format}`), 'hex')),
      );
    }
    expect(built[0]).toEqual(built[1]);
  });
});

describe('notes', () => {
  test.each([
    [epub, 'aside'],
    [kindleEpub, 'div'],
  ])('are linked both ways, as pop-ups need', async (format, name) => {
    const book = await epubOf('Text.[^a]\n\n[^a]: The note.', { format });
    const [{ attributes }] = all(book.text, 'a', { 'epub:type': 'noteref', role: 'doc-noteref' });
    const note = book.follow(attributes.href, 'section-001.xhtml');
    expect(note).toMatchObject({ name, attributes: { 'epub:type': 'footnote' } });
    expect(textOf(note).trim()).toBe('1 The note.');
    expect(all(note, 'a')[0].attributes.href).toBe(`#${attributes.id}`);
  });
});

describe('the style sheet', () => {
  test.each(['novel', 'technical', 'large-print'])(
    'of %s leaves font and night mode to the reader',
    async (theme) => {
      const css = (await epubOf(await preparedBook('Text.', { theme }))).file('style.css').toString();
      const bodyRules = [...css.matchAll(/^(?:html|body|p) \{([^}]*)/gm)].map(([, rules]) => rules);
      expect(bodyRules.length).toBeGreaterThan(1);
      expect(bodyRules.join()).not.toMatch(/font|color|background|line-height/);
      expect(css).not.toMatch(/font-size: [\d.]+(px|pt)/);

      const colors = [...css.matchAll(/[ {]color: #(\w{6})/g)].map(([, hex]) => Buffer.from(hex, 'hex'));
      expect(colors.length).toBeGreaterThan(5);
      for (const channels of colors) {
        const [red, green, blue] = [...channels].map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
        const lightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
        expect(Math.min(1.05 / lightness, lightness / 0.05), channels.toString('hex')).toBeGreaterThan(4.5);
      }
    },
  );

  test('is told which tables are too wide for a phone, by their words and not their columns', async () => {
    const table = (cells) => `|${cells.join('|')}|\n|${'-|'.repeat(cells.length)}\n`;
    const rows = [
      [...'12345678'],
      Array(4).fill('barometric'),
      Array(6).fill('barometric'),
      ['潮'.repeat(80), 'a'],
    ];
    const { text } = await epubOf(rows.map(table).join('\n'));
    const classes = all(text, 'table').map(({ attributes }) => attributes.class);
    expect(classes).toEqual([undefined, 'wide', 'wide crowded', undefined]);
  });

  test('embeds the author’s font once', async () => {
    const fonts = { body: { regular: 'font' }, heading: { regular: 'font' }, fallback: [] };
    const prepared = withSettings(await preparedBook('Text.'), { design: { fonts } });
    const path = installedFile('fonts/DejaVuSans.ttf');
    const { opf, file } = await epubOf({ ...prepared, assets: { font: { path } } });
    const [{ attributes }, ...others] = all(opf, 'item', { 'media-type': 'font/ttf' });
    expect(others).toEqual([]);
    expect(file(attributes.href).equals(readFileSync(path))).toBe(true);
    expect(file('style.css').toString()).toContain(`url(${attributes.href})`);
  });
});

describe('images', () => {
  test('are stored once, however often and under whatever name they are shown', async () => {
    const book = await epubOf({
      'a.md': '![A](a.png)\n\n![B](b.png) ![A](a.png)',
      'a.png': dot,
      'b.png': dot,
    });
    expect(all(book.text, 'img')).toHaveLength(3);
    expect(imagesOf(book)).toHaveLength(2);
  });

  test('stay within 5.6 million pixels', async () => {
    const create = { width: 4000, height: 3000, channels: 3, background: 'navy' };
    const book = await epubOf({ 'a.md': '![Big](a.png)', 'a.png': await sharp({ create }).png().toBuffer() });
    const { width, height } = await sharp(book.file(all(book.text, 'img')[0].attributes.src)).metadata();
    expect(width * height).toBeLessThanOrEqual(5.6e6);
    expect(width / height).toBeCloseTo(4 / 3);
  });

  test('shrink tenfold when they are photographs saved as PNG', async () => {
    const png = await (await photograph(1200, 800)).png().toBuffer();
    const book = await epubOf({ 'a.md': '![Photo](a.png)', 'a.png': png });
    expect(book.file(all(book.text, 'img')[0].attributes.src).length).toBeLessThan(png.length / 10);
  });
});

describe('accessibility metadata', () => {
  const claims = async (markdown) => {
    const { meta, file } = await epubOf({ 'a.md': markdown, 'a.png': dot });
    expect(file('content.opf').toString()).not.toContain('conformsTo');
    const [modes, sufficient, features, hazards] = [
      'Mode',
      'ModeSufficient',
      'ibilityFeature',
      'ibilityHazard',
    ].map((name) => meta(`schema:access${name}`));
    return { modes, sufficient, features, hazards };
  };

  test('of plain text claims nothing about images, mathematics or pages', async () => {
    expect(await claims('# One\n\nText.')).toEqual({
      modes: ['textual'],
      sufficient: ['textual'],
      features: [
        'tableOfContents',
        'readingOrder',
        'structuralNavigation',
        'displayTransformability',
        'ARIA',
      ],
      hazards: ['none'],
    });
  });

  test('names what the book holds', async () => {
    const { modes, sufficient, features } = await claims('# One\n\n![A dot](a.png) $x$ [dot]{.index}');
    expect(modes).toEqual(['textual', 'visual']);
    expect(sufficient).toContain('textual');
    expect(features).toEqual(expect.arrayContaining(['alternativeText', 'MathML', 'index']));
  });

  test('withholds what one undescribed image or skipped level makes untrue', async () => {
    const { sufficient, features } = await claims(
      '# One\n\n![A dot](a.png)\n\n![](a.png)\n\n#### Deep\n\nText.',
    );
    expect(sufficient).toEqual(['textual,visual']);
    expect(features).not.toContain('alternativeText');
    expect(features).not.toContain('structuralNavigation');
  });
});

describe('print page numbers', () => {
  test('make the EPUB wait for print only when they are asked for', async () => {
    const { settings } = withSettings(specimen, { ebook: { pageList: true } });
    expect((await epub.route({ settings })).needs).toEqual(['print']);
    expect((await epub.route(specimen)).needs).toEqual([]);
    expect((await kindleEpub.route({ settings })).needs).toEqual([]);
  });

  test('are listed in the order of the text, when print departs from it', async () => {
    const pageStarts = [1, 0].map((run, index) => ({
      folio: String(index + 1),
      section: 0,
      place: { run, offset: 0 },
    }));
    const book = await epubOf('First.\n\nSecond.', { inputs: { print: { pageStarts } } });
    expect(all(navOf(book, 'page-list'), 'a').map(textOf)).toEqual(['2', '1']);
  });

  test('are marked at their characters, listed and declared', async () => {
    const prepared = await preparedBook('# One {#page-2}\n\nFirst *slow tide* and `some code`.\n\nLast.');
    const [run] = inlineRuns(prepared.book.sections[0].blocks);
    const at = (word) => ({ run: 0, offset: plainText(run).indexOf(word) });
    const places = [undefined, at('tide'), at('and'), at('code'), { run: 1, offset: 0 }];
    const pageStarts = places.map((place, index) => ({ folio: String(index + 1), section: 0, place }));
    const book = await epubOf(prepared, { inputs: { print: { pageStarts } } });

    const links = all(navOf(book, 'page-list'), 'a');
    const markers = links.map(({ attributes }) => book.follow(attributes.href));
    expect(markers).toEqual(all(book.text, 'span', { 'epub:type': 'pagebreak', role: 'doc-pagebreak' }));
    for (const marker of markers) marker.children.push(`[${marker.attributes['aria-label']}]`);
    expect(textOf(book.text).trim()).toBe('[1]\nOne\nFirst slow [2]tide [3]and some [4]code.\n[5]Last.');
    expect(links.map(textOf)).toEqual(['1', '2', '3', '4', '5']);
    expect(book.meta('source-of')).toEqual(['pagination']);
    expect(book.meta('schema:accessibilityFeature')).toEqual(
      expect.arrayContaining(['pageNavigation', 'pageBreakMarkers']),
    );
    expect(inlineRuns(prepared.book.sections[0].blocks)[0]).not.toContainEqual(
      expect.objectContaining({ kind: 'anchor' }),
    );
  });
});

describe('the Kindle profile', async () => {
  const book = await epubOf(specimen, { format: kindleEpub });

  test('has only opaque PNG and JPEG', async () => {
    expect(imagesOf(book).length).toBeGreaterThan(5);
    for (const name of imagesOf(book)) {
      const { format, hasAlpha } = await sharp(book.entries.get(name)).metadata();
      expect([name, ['png', 'jpeg'].includes(format), hasAlpha]).toEqual([name, true, false]);
    }
  });

  test('has mathematics as pictures, with the TeX as their text', () => {
    expect(all(book.tree, 'math')).toEqual([]);
    const [{ attributes }] = all(book.text, 'img', { alt: String.raw`\frac{a}{b}` });
    expect(attributes.style).toMatch(/^width:[\d.]+em;height:[\d.]+em;vertical-align:-[\d.]+em$/);
    expect(book.meta('schema:accessibilityFeature')).not.toContain('MathML');
  });

  test('has none of what converters lose', () => {
    expect(book.file('style.css').toString()).not.toMatch(/::|@|var\(|rgba|flex/);
    expect(all(book.text, 'div', { role: 'separator' }).map(textOf)).toEqual([
      specimen.settings.design.sceneBreak,
    ]);
    expect(textOf(book.text)).toContain('\n    return n');
    expect(book.bodies.has('cover.xhtml')).toBe(false);
    expect(all(book.opf, 'reference').map(({ attributes }) => attributes.type)).toEqual([
      'title-page',
      'toc',
      'text',
    ]);
  });
});
