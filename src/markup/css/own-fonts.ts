import type { AssetId } from '../../book/nodes.js';
import type { Design, FontFamily } from '../../config/settings.js';
import { ownFontFor } from '../../config/theme/families.js';
import type { FaceUse } from '../../config/theme/style.js';

const USES = ['body', 'heading', 'code'] as const;
type FontUse = (typeof USES)[number];

const STYLES: Record<keyof FontFamily, string> = {
  regular: 'font-style: normal; font-weight: normal;',
  italic: 'font-style: italic; font-weight: normal;',
  bold: 'font-style: normal; font-weight: bold;',
  boldItalic: 'font-style: italic; font-weight: bold;',
};

/** By the four bytes that a font file starts with. Any other is TrueType. */
const FONT_TYPES: Record<string, string> = { OTTO: 'font/otf', wOFF: 'font/woff', wOF2: 'font/woff2' };

export function fontType(bytes: Buffer): string {
  return FONT_TYPES[bytes.toString('latin1', 0, 4)] ?? 'font/ttf';
}

/** The files of the author's families. Fallback fonts stay out: they are often huge, and readers have their own. */
export function ownFaces(fonts: Design['fonts']): { use: FontUse; asset: AssetId; style: string }[] {
  return USES.flatMap((use) =>
    Object.entries(STYLES).flatMap(([name, style]) => {
      const asset = fonts[use]?.[name as keyof FontFamily];
      return asset ? [{ use, asset, style }] : [];
    }),
  );
}

/** A value for `font-family`: the author's family for this use, if there is one, and then `others`. */
export function familyList(design: Pick<Design, 'fonts' | 'faces'>, use: FaceUse, others: string): string {
  const own = ownFontFor(design, use);
  return own ? `"book-${own}", ${others}` : others;
}
