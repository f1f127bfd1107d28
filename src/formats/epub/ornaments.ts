import { rasterizeSvg } from '../../images/render.js';
import type { Rendition } from '../../images/rendition.js';

const DRAWING = /url\("data:image\/svg\+xml;base64,([\w+/=]+)"\)/g;

/** An ornament is a line or two high, so this is sharp on any screen. */
const SIZE = { maxWidth: 900, maxHeight: 200, svg: 900 };

/** A theme's rules with each ornament as a PNG, for a store that wants no SVG. `store` gives a picture's address. */
export async function withOrnamentPictures(
  rules: string,
  store: (picture: Rendition) => Promise<string>,
): Promise<string> {
  let css = rules;
  for (const [url, data] of new Map(
    Array.from(rules.matchAll(DRAWING), ([all, inner = '']) => [all, inner]),
  )) {
    const picture = await rasterizeSvg(Buffer.from(data, 'base64').toString(), SIZE);
    css = css.replaceAll(url, `url("${await store(picture)}")`);
  }
  return css;
}
