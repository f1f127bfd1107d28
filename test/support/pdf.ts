// PDFs as poppler and qpdf see them.
import { execa } from 'execa';
import sharp from 'sharp';
import { pdfText } from './judges.js';

/** qpdf's account of a file: `pages`, `outlines`, `pagelabels`, and `objects` by reference, such as `3 0 R`. */
export async function pdfJson(path) {
  const { stdout } = await execa('qpdf', ['--json=2', path], { maxBuffer: 1e9 });
  const { qpdf, ...summary } = JSON.parse(stdout);
  const entries = Object.entries(qpdf[1]).map(([key, { value, stream }]) => [
    key.replace('obj:', ''),
    value ?? stream?.dict,
  ]);
  return { ...summary, objects: Object.fromEntries(entries) };
}

/** The whole file with its streams decoded, to search for operators. */
export async function pdfSource(path) {
  const args = ['--qdf', '--object-streams=disable', path, '-'];
  return (await execa('qpdf', args, { encoding: 'latin1', maxBuffer: 1e9 })).stdout;
}

/** For each page, its size and its words with their boxes, in points from the top left corner of the paper. */
export async function pdfWords(path) {
  const pages = (await pdfText(path, '-bbox')).split('<page ').slice(1);
  return pages.map((page) => {
    const [width, height] = page
      .match(/[\d.]+/g)
      .slice(0, 2)
      .map(Number);
    const found = page.matchAll(/<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g);
    const words = [...found].map(([, left, top, right, bottom, text]) => ({
      text,
      left: +left,
      top: +top,
      right: +right,
      bottom: +bottom,
    }));
    return { width, height, words };
  });
}

export async function pdfImages(path) {
  const { stdout } = await execa('pdfimages', ['-list', path]);
  return stdout
    .split('\n')
    .slice(2)
    .map((line) => {
      const [page, , type, width, , color, , , , , object, , dpi] = line.trim().split(/\s+/);
      return { page: +page, type, width: +width, color, object, dpi: +dpi };
    });
}

/** A page as a PNG. Pages count from 1. */
export async function pdfPicture(path, page, dpi) {
  const args = ['-png', '-r', `${dpi}`, '-f', `${page}`, '-l', `${page}`, path];
  const { stdout } = await execa('pdftoppm', args, { encoding: 'buffer', stripFinalNewline: false });
  return Buffer.from(stdout);
}

/** The pixels of a picture, as `[red, green, blue]` by `at(x, y)` and in `all`. */
export async function pixelsOf(picture) {
  const { data, info } = await sharp(picture)
    .removeAlpha()
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  const pixel = (index) => [data[3 * index], data[3 * index + 1], data[3 * index + 2]];
  return {
    ...info,
    at: (x, y) => pixel(Math.floor(y) * info.width + Math.floor(x)),
    all: () => Array.from({ length: info.width * info.height }, (_, index) => pixel(index)),
  };
}

/** The share of the first picture's ink that is far from the second's, after a slight blur of both. */
export async function difference(first, second) {
  const { width, height } = await sharp(first).metadata();
  const [a, b] = await Promise.all(
    [first, second].map((picture) =>
      sharp(picture)
        .resize(width, height, { fit: 'fill' })
        .flatten({ background: 'white' })
        .greyscale()
        .blur(1.5)
        .raw()
        .toBuffer(),
    ),
  );
  const ink = a.filter((value) => value < 224).length;
  return a.filter((value, index) => Math.abs(value - b[index]) > 64).length / ink;
}

export const plainPicture = (width, height, background = '#c03020', format = 'png') =>
  sharp({ create: { width, height, channels: 4, background } })
    .toFormat(format)
    .toBuffer();
