// Three readers of AZW3 that are not ours. Each gives a book's documents as [name, markup], in reading order.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { initKf8File } from '@lingo-reader/mobi-parser';
import { execa } from 'execa';
import { folderWith } from './folder.js';

const documentsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => /^part\d+\.html$/.test(name))
    .sort()
    .map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

/** The folder into which mobitool has unpacked the book. */
export async function unpackWithMobitool(path) {
  const folder = folderWith();
  await execa('mobitool', ['-s', '-o', folder, path]);
  return join(folder, readdirSync(folder)[0]);
}

export async function readWithMobitool(path) {
  return documentsIn(await unpackWithMobitool(path));
}

export async function readWithCalibre(path) {
  const folder = join(folderWith(), 'book');
  await execa('calibre-debug', ['--explode-book', path, folder], { env: { QT_QPA_PLATFORM: 'offscreen' } });
  return documentsIn(join(folder, 'text'));
}

export const openWithLingo = (path) => initKf8File(path, folderWith());

/**
 * It takes a link's offset for characters and not bytes, and reads the numbers of images in base 36. So its documents
 * are taken before it looks for images, and each link is followed by the bytes of the fragment that it names.
 */
export async function readWithLingo(path) {
  const book = await openWithLingo(path);
  const spine = book.getSpine();
  const texts = spine.map((chapter) => book.loadText(chapter));
  const bytes = texts.map((text) => Buffer.from(text));
  const follow = (address, fragment, offset) => {
    const { id } = book.resolveHref(address);
    const { skel, frags } = spine[id];
    const { insertOffset } = frags.find(({ index }) => index === Number.parseInt(fragment, 32));
    const at = insertOffset - skel.offset + Number.parseInt(offset, 32);
    const target = /^<[^>]* aid="(\w+)"|^/.exec(bytes[id].toString('utf8', at, at + 4000))[1];
    const before = /(?:.*) aid="(\w+)"/s.exec(target ? '' : bytes[id].toString('utf8', 0, at))?.[1];
    return `href="${id}#${target ?? before}"`;
  };
  return texts.map((text, index) => [
    String(index),
    text.replace(/href="(kindle:pos:fid:(\w+):off:(\w+))"/g, (_, ...parts) => follow(...parts)),
  ]);
}

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };
const decoded = (text) =>
  text.replace(/&(#?)(\w+);/g, (_, numeric, name) =>
    numeric ? String.fromCodePoint(Number(`0${name}`)) : ENTITIES[name],
  );
const attribute = (tag, name) => {
  const value = new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1];
  return value && decoded(value);
};

/**
 * What a reader of the documents gets: their words, their pictures' descriptions, and for each link where it stands and
 * where it leads. A place is the count of the characters before it, apart from white space.
 */
export function readingOf(documents) {
  const places = new Map();
  const [texts, pictures, links] = [[], [], []];
  let place = 0;
  for (const [name, markup] of documents) {
    places.set(name, place);
    for (const [piece] of markup.slice(markup.indexOf('<body')).matchAll(/<[^>]*>|[^<]+/g)) {
      if (!piece.startsWith('<')) {
        texts.push(decoded(piece));
        place += texts.at(-1).replace(/\s/g, '').length;
        continue;
      }
      for (const id of [attribute(piece, 'id'), attribute(piece, 'aid')])
        if (id) places.set(`${name}#${id}`, place);
      if (piece.startsWith('<img')) pictures.push([place, attribute(piece, 'alt')]);
      const href = piece.startsWith('<a ') && attribute(piece, 'href');
      if (href) links.push([place, href.startsWith('#') ? name + href : href]);
    }
  }
  const target = (href) =>
    /^\w+:/.test(href) ? href : (places.get(decodeURIComponent(basename(href))) ?? href);
  return {
    words: texts.join('').trim().split(/\s+/),
    pictures,
    links: links.map(([from, href]) => [from, target(href)]),
  };
}
