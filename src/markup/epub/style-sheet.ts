// The reader owns the text's font, size, leading, colour and ground, so only a theme that insists sets them.

import type { Metadata } from '../../book/book.js';
import { FAMILIES, ownFontFor } from '../../config/theme/families.js';
import { colorIn, type FaceUse } from '../../config/theme/style.js';
import { bookRules, hyphens } from '../css/book-rules.js';
import { forBothDirections } from '../css/both-directions.js';
import { type CssTarget, em, sidesFor, sizeOf } from '../css/declarations.js';
import { embeddedFamily, fontFaceRules } from '../css/embedded-fonts.js';
import { mathRules } from '../css/math-rules.js';
import { familyList } from '../css/own-fonts.js';
import type { DocumentsRequest } from './documents.js';

/** `bothWays` is for a book with passages that run against its direction. */
export function epubStyleSheet(
  metadata: Metadata,
  { profile, design, css, font, mathFont }: DocumentsRequest,
  bothWays: boolean,
): string {
  const { fonts, faces, colors, ebookScale } = design;
  const family = (use: FaceUse) => {
    const { title, generic } = FAMILIES[faces[use]];
    return familyList(design, use, embeddedFamily(design, use) ? `"${title}", ${generic}` : generic);
  };
  const isLikeText = (use: FaceUse) =>
    faces[use] === faces.body && (ownFontFor(design, use) ?? 'body') === 'body';
  // A label stands inside its title, so where titles have a face of their own, it has to name the text's.
  const followsText = (use: FaceUse) =>
    isLikeText(use) && (!design.embedFonts || (isLikeText('display') && isLikeText('heading')));
  // A translucent grey shows on a white page and on a black one.
  const target: CssTarget = {
    profile,
    sides: sidesFor(profile, metadata.direction),
    color: (name) => colorIn('ebook', colors, name),
    rule: profile === 'kindle' ? 'gray' : 'rgba(128, 128, 128, 0.5)',
    tint: profile === 'kindle' ? undefined : 'rgba(128, 128, 128, 0.12)',
    family: (use) => (followsText(use) ? undefined : family(use)),
  };
  // On the body, where a reading system's own choice replaces it.
  const body = [
    (fonts.body || design.embedFonts) && `font-family: ${family('body')};`,
    // The bundled faces' own line heights run from 1.15 to 1.5.
    embeddedFamily(design, 'body') && 'line-height: 1.4;',
    design.justify
      ? 'text-align: justify;'
      : `text-align: ${metadata.direction === 'rtl' ? 'right' : 'left'};`,
    hyphens(design.hyphenate ? 'auto' : 'manual'),
    'overflow-wrap: break-word; widows: 2; orphans: 2;',
  ];
  // Selectors such as `[epub|type~="toc"]` need this, and it counts only before all other rules.
  const namespace = css.includes('epub|') ? '@namespace epub "http://www.idpf.org/2007/ops";\n' : '';
  // A multiple of the size that the reader chose, so that their control still works.
  const scaled = ebookScale === 1 ? '' : `body > section, body > nav { font-size: ${ebookScale}em; }`;
  // The colours of code have their contrast only on plain white and black, so a frame takes the place of a tint.
  const { background, border, bar } = design.styles.code;
  const isTinted = target.tint && background && !target.color(background);
  const frame = border || bar ? '' : ` border: 1px solid ${target.rule};`;
  const untinted = isTinted ? ` background-color: transparent;${frame}` : '';
  const rules = `body { ${body.filter(Boolean).join(' ')} }
${scaled}
${bookRules(design, metadata.lang, target)}`;
  return `${namespace}${fontFaceRules(design, font)}${bothWays ? forBothDirections(rules, metadata.direction, profile) : rules}
${mathFont ? mathRules(mathFont, profile) : ''}pre { white-space: pre-wrap;${untinted} }
table.wide { font-size: ${em(sizeOf(design.styles.table) < 1 ? WIDE_TABLE : 1)}; }
table.wide th, table.wide td { padding: 0.3em; }
${profile === 'kindle' ? kindleRules(target) : READER_RULES}
${css}`;
}

/** The size of a table that is wider than a phone, in a theme that allows small type. */
const WIDE_TABLE = 0.75;
/** A table of numbers, which never break, may shrink further before it has to be scrolled. */
const SMALLEST_TABLE = 0.45;

const kindleRules = ({ sides }: CssTarget) => `mark { text-decoration: underline; }
.equation-number { margin-${sides.start}: 1em; }`;

/** A page cannot be scrolled, so wide things wrap and tall ones shrink. */
const READER_RULES = `mark { background-color: rgba(255, 200, 0, 0.35); color: inherit; }
.table-box { overflow-x: auto; }
table.crowded { overflow-wrap: anywhere; }
table.crowded[style] { font-size: max(${em(SMALLEST_TABLE)}, min(${em(WIDE_TABLE)}, 88vw / var(--ems))); }
.figures { white-space: nowrap; }
img { max-height: 95vh; object-fit: contain; }
img[src$=".svg"] { background-color: white; }
@media (prefers-color-scheme: dark) { img { background-color: white; } }
.cover-page { text-align: center; }`;
