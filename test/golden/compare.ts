import sharp from 'sharp';

/** How far a channel may differ, of 255: `flat` anywhere, and beside an edge this share of its contrast too. */
const ANTI_ALIASING = { flat: 4, edge: 0.25 };

/** A stored picture uses up only half of that, which leaves the rest for another machine's rasteriser. */
const PALETTE_ERROR = { flat: 2, edge: 0.125 };

export async function pixelsOf(image) {
  const { data, info } = await sharp(image).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

const imageOf = ({ data, width, height }) => sharp(data, { raw: { width, height, channels: 3 } });

/** The widest range of any channel among a pixel and its neighbours. */
function contrastAt({ data, width, height }, pixel) {
  const [x, y] = [pixel % width, Math.floor(pixel / width)];
  let contrast = 0;
  for (let channel = 0; channel < 3; channel++) {
    let [least, most] = [255, 0];
    for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
      for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
        const value = data[(row * width + column) * 3 + channel];
        least = Math.min(least, value);
        most = Math.max(most, value);
      }
    }
    contrast = Math.max(contrast, most - least);
  }
  return contrast;
}

/** The pixels of `actual` that differ by more than anti-aliasing explains. The two are of one size. */
export function changedPixels(expected, actual, { flat, edge } = ANTI_ALIASING) {
  const changed = [];
  const gap = (at) => Math.abs(expected.data[at] - actual.data[at]);
  for (let pixel = 0; pixel < actual.width * actual.height; pixel++) {
    const difference = Math.max(gap(pixel * 3), gap(pixel * 3 + 1), gap(pixel * 3 + 2));
    if (difference > flat && difference > flat + edge * contrastAt(actual, pixel)) changed.push(pixel);
  }
  return changed;
}

/** How two pictures differ, in words and as a picture of the old, the new and the changes; or nothing. */
export async function difference(expected, actual) {
  const size = ({ width, height }) => `${width}x${height}`;
  if (size(expected) !== size(actual)) {
    return { words: `is ${size(actual)}, not ${size(expected)}`, picture: await sheetOf([expected, actual]) };
  }
  const changed = changedPixels(expected, actual);
  if (changed.length === 0) return undefined;
  const marked = { ...actual, data: actual.data.map((value) => 204 + value / 5) };
  for (const pixel of changed) marked.data.set([255, 0, 0], pixel * 3);
  return { words: `differs in ${changed.length} pixels`, picture: await sheetOf([expected, actual, marked]) };
}

/** A PNG with the fewest colours that still show the picture. */
export async function smallPng(picture) {
  for (const colours of [16, 256]) {
    const png = await imageOf(picture).png({ colours, dither: 0, compressionLevel: 9 }).toBuffer();
    if (changedPixels(await pixelsOf(png), picture, PALETTE_ERROR).length === 0) return png;
  }
  return imageOf(picture).png({ compressionLevel: 9 }).toBuffer();
}

/** Pictures side by side on grey, in rows that fit a screen. */
export function sheetOf(pictures) {
  const [gap, widest] = [8, 2000];
  let [left, top, width, height] = [gap, gap, 0, 0];
  const layers = pictures.map(({ data, ...size }) => {
    if (left + size.width > widest) [left, top] = [gap, height];
    const layer = { input: data, raw: { ...size, channels: 3 }, left, top };
    left += size.width + gap;
    width = Math.max(width, left);
    height = Math.max(height, top + size.height + gap);
    return layer;
  });
  return sharp({ create: { width, height, channels: 3, background: 'grey' } })
    .composite(layers)
    .png()
    .toBuffer();
}
