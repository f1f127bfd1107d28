// The pictures that an SVG holds and the elements that it reuses. The rasteriser omits a faulty one in silence.
import { unescape as percentDecoded } from 'node:querystring';
import { probeImage } from './probe.js';
import { loadSharp, MAX_PIXELS } from './sharp.js';
import { allElements, type SvgElement } from './svg-tree.js';

const DATA_URI = /^\s*data:image\/(\w+)([^,]*),/i;

interface EmbeddedImage {
  element: SvgElement;
  /** The format that its address states. */
  stated: string;
  bytes: Buffer;
}

function embeddedImages(cleaned: SvgElement): EmbeddedImage[] {
  return allElements(cleaned).flatMap((element) => {
    const href = element.attributes['xlink:href'] ?? '';
    const [header, stated = '', parameters = ''] = DATA_URI.exec(href) ?? [];
    if (!header) return [];
    const payload = percentDecoded(href.slice(header.length));
    return { element, stated, bytes: Buffer.from(payload, /;base64$/i.test(parameters) ? 'base64' : 'utf8') };
  });
}

/** Names the parts of a cleaned drawing that cannot be shown. */
export async function brokenParts(cleaned: SvgElement): Promise<string[]> {
  const elements = allElements(cleaned);
  const targets = new Set(elements.map(({ attributes }) => `#${attributes.id}`));
  const broken = elements.flatMap(({ name, attributes: { 'xlink:href': href = '' } }) =>
    name === 'use' && !targets.has(percentDecoded(href.trim()))
      ? `${href.slice(0, 100)}, which it does not define`
      : [],
  );
  for (const { stated, bytes } of embeddedImages(cleaned)) {
    if ('problem' in (await probeImage(bytes)))
      broken.push(`a damaged ${stated.toUpperCase()} picture inside it`);
  }
  return broken;
}

/** The rasteriser draws only PNG and JPEG, and only under their own names, so other pictures are made PNG in place. */
export async function convertEmbeddedImages(cleaned: SvgElement): Promise<void> {
  for (const { element, stated, bytes } of embeddedImages(cleaned)) {
    const found = await probeImage(bytes);
    if ('problem' in found || found.format === 'svg') continue;
    if (found.format === stated && ['png', 'jpeg'].includes(stated)) continue;
    const png = await loadSharp()(bytes, { failOn: 'error', limitInputPixels: MAX_PIXELS }).png().toBuffer();
    element.attributes['xlink:href'] = `data:image/png;base64,${png.toString('base64')}`;
  }
}
