// The fonts that an ebook or a page carries: the author's own, and the bundled faces of a design that embeds them.
import type { Book } from '../../book/book.js';
import type { Resources } from '../../book/resources.js';
import { wordsFor } from '../../book/words.js';
import { FAMILIES, type Family, ownFontFor } from '../../config/theme/families.js';
import type { FaceUse } from '../../config/theme/style.js';
import { bundledBytes, isBundled, nearestFace } from '../../fonts/bundled-files.js';
import type { ReflowDesign } from '../context.js';
import { ownFaces } from './own-fonts.js';

export interface EmbeddedFace {
  /** The asset of an author's font, or the name of a bundled face. */
  id: string;
  /** For `@font-face`. */
  family: string;
  style: string;
  /** It may be cut down to the book's characters. */
  subset?: boolean;
}

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));

/** Generated pages and reading systems add these: a copyright sign, spaces and hyphens. */
const ADDED = '©\u00a0\u00ad\u2002\u2003\u2010';

/** The bundled family that the book carries for this use. The sans and the monospace are left to the reader's own. */
export function embeddedFamily(design: ReflowDesign, use: FaceUse): Family | undefined {
  if (!design.embedFonts || use === 'code' || use === 'sans' || ownFontFor(design, use)) return undefined;
  const isUsed = use === 'body' || Object.values(design.styles).some((style) => style?.face === use);
  return isUsed ? FAMILIES[design.faces[use]] : undefined;
}

function embeddedFaces(design: ReflowDesign): EmbeddedFace[] {
  const own = ownFaces(design.fonts).map(({ use, asset, style }) => ({
    id: asset,
    family: `book-${use}`,
    style,
  }));
  const bundled = (['body', 'heading', 'display'] as const).flatMap((use) => {
    const family = embeddedFamily(design, use);
    if (!family) return [];
    // Any title may have a word in italics, but only the text has words in bold.
    const hasBold =
      use === 'body' || Object.values(design.styles).some((style) => style?.face === use && style.bold);
    return (hasBold ? [false, true] : [false]).flatMap((bold) =>
      [false, true].map((italic): EmbeddedFace => {
        const id = nearestFace(family.face, { bold, italic });
        const style = `font-style: ${id.endsWith('-italic') ? 'italic' : 'normal'}; font-weight: ${id.includes('-bold') ? 'bold' : 'normal'};`;
        return { id, family: family.title, style, subset: !family.reservedName };
      }),
    );
  });
  return [...own, ...new Map(bundled.map((face) => [face.id, face])).values()];
}

export function fontFaceRules(design: ReflowDesign, address: (id: string) => string): string {
  return embeddedFaces(design)
    .map(
      ({ id, family, style }) =>
        `@font-face { font-family: "${family}"; ${style} src: url(${address(id)}); }\n`,
    )
    .join('');
}

/** The file of each embedded face, by its id. */
export async function embeddedFonts(
  book: Book,
  design: ReflowDesign,
  resources: Pick<Resources, 'readAsset'>,
): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  let characters: Set<string> | undefined;
  for (const { id, subset } of embeddedFaces(design)) {
    if (!isBundled(id)) files.set(id, await resources.readAsset(id));
    else if (!subset) files.set(id, bundledBytes(id));
    else {
      characters ??= charactersOf(book, design);
      files.set(id, (await import('../../fonts/subset.js')).subsetFont(bundledBytes(id), characters));
    }
  }
  return files;
}

/** In both cases, since a style may change the case. */
function charactersOf(book: Book, { styles, sceneBreak }: ReflowDesign): Set<string> {
  const all = JSON.stringify([book, wordsFor(book.metadata.lang), styles, sceneBreak]);
  const others = [...new Set(all.match(/[^ -~]/gu))].join('');
  return new Set(ASCII + ADDED + others + others.toUpperCase() + others.toLowerCase());
}
