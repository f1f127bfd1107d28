import sharp from 'sharp';

/** Pixels with a photograph's statistics: soft shapes at several scales under a little grain. */
export async function photograph(width, height, seed = 1) {
  let state = seed * 2654435761 + 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state >>> 24;
  };
  const layer = (cell) => {
    const raw = { width: Math.ceil(width / cell) + 1, height: Math.ceil(height / cell) + 1, channels: 3 };
    const noise = Uint8Array.from({ length: raw.width * raw.height * 3 }, random);
    return sharp(noise, { raw }).resize(width, height, { fit: 'fill' }).raw().toBuffer();
  };
  const [large, medium, small] = [await layer(200), await layer(40), await layer(6)];
  const data = large.map((value, i) => value * 0.6 + medium[i] * 0.25 + small[i] * 0.1 + random() * 0.05);
  return sharp(data, { raw: { width, height, channels: 3 } });
}

export const svgOf = (content, attributes = 'width="200" height="100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${attributes}>${content}</svg>`;

/** Black strokes and one red box, on white or on nothing. */
export function diagram({ transparent = false } = {}) {
  const strokes =
    '<circle cx="150" cy="50" r="40" fill="none" stroke="black"/><rect width="50" height="50" fill="red"/>';
  const image = sharp(Buffer.from(svgOf(strokes)));
  return transparent ? image : image.flatten({ background: 'white' });
}
