// The real Calibre writes the files, and Calibre and mobitool read them back.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';
import { contents } from '../../src/book/contents.js';
import { sectionBlocks, sectionInlines } from '../../src/book/walk.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { unzip } from '../support/judges.js';
import { preparedBookAt, shownTexts } from '../support/kindle-books.js';
import { describeWith, ROOT, shared } from '../support/needs.js';

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

/** Markup as its characters alone: the old format has no way to keep white space. */
const characters = (markup) =>
  squeezed(
    markup
      .replace(/<[^>]*>/g, '')
      .replace(/&(#?)(\w+);/g, (_, numeric, name) =>
        numeric ? String.fromCodePoint(Number(`0${name}`)) : ENTITIES[name],
      ),
  );
const squeezed = (text) => text.replace(/\s+/g, '').toLowerCase();
const flatMenu = (entries) => entries.flatMap(({ text, children }) => [text, ...flatMenu(children)]);

async function withMobitool(path, ...flags) {
  const folder = folderWith();
  await execa('mobitool', [...flags, '-s', '-o', folder, path]);
  const parts = join(folder, readdirSync(folder)[0]);
  return new Map(readdirSync(parts).map((name) => [name, readFileSync(join(parts, name))]));
}

async function withCalibre(path) {
  const epub = join(folderWith(), 'back.epub');
  await execa('ebook-convert', [path, epub, '--flow-size=0'], { env: { QT_QPA_PLATFORM: 'offscreen' } });
  return unzip(epub);
}

const READINGS = [
  ['the AZW3, by mobitool', 'azw3', (path) => withMobitool(path)],
  ['the AZW3, by Calibre', 'azw3', withCalibre],
  ["the MOBI's KF8, by Calibre", 'mobi', withCalibre],
  ["the MOBI's old half, by mobitool", 'mobi', (path) => withMobitool(path, '-7')],
];

function readsBack(name, path) {
  const out = folderWith();
  const built = {};
  beforeAll(async () => {
    const { stdout } = await codexis(['build', path, '-f', 'mobi,azw3', '-o', out, '--json']);
    Object.assign(built, { result: JSON.parse(stdout), book: (await preparedBookAt(path)).book });
  });

  it('is built with no complaint from Calibre', () => {
    const made = { status: 'built', via: 'calibre' };
    expect(built.result.formats).toMatchObject({ mobi: made, azw3: made });
    expect(built.result.diagnostics.filter(({ code }) => code === 'converter-warning')).toEqual([]);
  });

  it.each(['mobi', 'azw3'])('has a cover in its %s', async (format) => {
    const folder = folderWith();
    await execa('mobitool', ['-c', '-o', folder, join(out, `${name}.${format}`)]);
    const { width, height } = await sharp(join(folder, readdirSync(folder)[0])).metadata();
    expect(height / width).toBeCloseTo(1.5, 1);
  });

  it.each(READINGS)('keeps its text, pictures, notes and menu in %s', async (_, format, read) => {
    const files = await read(join(out, `${name}.${format}`));
    const ending = (pattern) => [...files].filter(([file]) => pattern.test(file)).map(([, bytes]) => bytes);
    const markup = ending(/\.x?html$/).join('');
    const { sections } = built.book;

    const text = characters(markup);
    expect(shownTexts(built.book).filter((piece) => !text.includes(squeezed(piece)))).toEqual([]);

    const nodes = sections.flatMap((section) => [...sectionInlines(section), ...sectionBlocks(section)]);
    const pictures = nodes.filter(({ kind }) => ['image', 'inline-math', 'equation'].includes(kind));
    const sources = [...markup.matchAll(/<img [^>]*src="(?:[^"]*\/)?([^"]+)"/g)].map(([, source]) => source);
    expect(sources).toHaveLength(pictures.length);
    for (const source of new Set(sources)) {
      const [bytes] = ending(new RegExp(`(^|/)${source}$`));
      expect((await sharp(bytes).stats()).entropy).toBeGreaterThan(0);
    }

    const links = [...markup.matchAll(/<a [^>]*href="[^":]*#([^"]+)"[^>]*>(.*?)<\/a>/gs)];
    expect(links.filter(([, id]) => !markup.includes(` id="${id}"`)).map(([link]) => link)).toEqual([]);
    const notes = sections.flatMap((section) => section.notes);
    const noteLinks = links.filter(([, , label]) => notes.some((note) => note.label === characters(label)));
    expect(noteLinks.length).toBeGreaterThanOrEqual(2 * notes.length);

    const menu = characters(ending(/\.ncx$/).join(''));
    expect(flatMenu(contents(built.book, 2)).filter((entry) => !menu.includes(squeezed(entry)))).toEqual([]);
  });
}

describeWith(['ebook-convert', 'mobitool'], 'through the real Calibre', () => {
  describe.each(['novel', 'technical'])('the %s fixture', (name) =>
    readsBack(name, join(ROOT, 'fixtures', name)),
  );

  it('a book keeps its date, and a name that looks like a flag', async () => {
    const cwd = folderWith({ '-h.md': '---\ntitle: --help\ndate: 2024-01-01\n---\n\nText.' });
    await codexis(['build', './-h.md', '-f', 'azw3'], { cwd });
    const { stdout } = await execa('mobitool', [join(cwd, 'dist/-h.azw3')]);
    expect(stdout).toMatch(/^Title: .+help$/m);
    expect(stdout).toContain('Publishing date: 2024-01-01');
  });
});

describeWith(['ebook-convert', 'mobitool', '../shared'], 'through the real Calibre, the Nomicon', () =>
  readsBack('nomicon', shared('corpus/nomicon')),
);
