// What MathML Core leaves to CSS, and what lets a formula wrap on a narrow screen.

import type { Profile } from '../context.js';

/** How small a formula that cannot wrap may become, in ems. A web page can be scrolled instead, and an ebook's cannot. */
const smallest = (profile: Profile) => (profile === 'html' ? 0.6 : 0.4);

/** The name under which a book carries its own part of the math font. */
const MATH_FAMILY = 'Book Math';

/** Fonts with an OpenType MATH table, without which brackets and sums do not grow. Each system has another. */
const FONTS = `"${MATH_FAMILY}", "STIX Two Math", "Cambria Math", "Latin Modern Math", "Noto Sans Math", math`;

/** Firefox and WebKit draw `menclose` and align cells themselves, and would draw the strokes twice. */
const ONLY_CHROMIUM =
  '(display: math) and (not (-moz-appearance: none)) and (not (font: -apple-system-body))';

/**
 * Firefox wraps a cell only if the margins beside it give way, and then no longer centres it. EPUBCheck cannot read
 * `:has`.
 */
const FIREFOX = `@supports (-moz-appearance: none) {
  math:not(.math-lines):not([display]) { white-space: nowrap; }
  @media (max-width: 40em) {
    mtd.math-lines { white-space: normal; }
    mtd.math-lines > .math-part { padding: 0.12em 0; }
    .math-numbered:has(mtd.math-lines) > mtr > mtd { width: auto; }
  }
}
`;

const stroke = (direction: string) =>
  `linear-gradient(to ${direction}, transparent calc(50% - 0.04em), currentColor calc(50% - 0.02em), currentColor calc(50% + 0.02em), transparent calc(50% + 0.04em))`;

/** `font` is the address of the book's part of the math font. */
export const mathRules = (
  font: string,
  profile: Profile,
): string => `@font-face { font-family: "${MATH_FAMILY}"; src: url(${font}); }
math { font-family: ${FONTS}; font-size: 1.05em; font-style: normal; font-weight: normal; font-variant: normal;
  letter-spacing: normal; word-spacing: normal; text-indent: 0; text-transform: none; white-space: normal; }
mtext, mi, mo { white-space: nowrap; }
.math-held { white-space: nowrap; }
.math-wide > math { font-size: max(0.4em, min(1.05em, 78vw / var(--ems))); }
.math-wide > math:not(.math-lines):not([display]), .math-wide > math:not([display]) > .math-part {
  max-width: 100%; margin: -0.2em -0.1em; padding: 0.2em 0.1em; overflow-x: auto; overflow-y: hidden; }
@supports (container-type: inline-size) {
  .equation-body { container-type: inline-size; padding: 0.3em 0; }
  .equation-body > .math-wide > math { font-size: max(${smallest(profile)}em, min(1.05em, 100cqw / var(--ems))); }
  td .equation-body, th .equation-body { container-type: normal; }
}
.math-prime { font-feature-settings: "ss04"; }
.math-roundhand { font-feature-settings: "ss01"; }
.math-bold { font-weight: bold; }
.math-rule { background: currentColor; }
.math-shaded { padding: 0.27em; }
.math-llap > * { transform: translateX(-100%); }
.math-clap > * { transform: translateX(-50%); }
mtable.math-numbered { width: 100%; }
mtd.math-margin, mtd.math-number { width: 50%; }
${profile === 'html' ? FIREFOX : ''}@supports ${ONLY_CHROMIUM} {
  mtd[columnalign="left"] { text-align: -webkit-left; }
  mtd[columnalign="right"] { text-align: -webkit-right; }
  mover[accent] > mi:not([mathvariant]) + mo { position: relative; left: 0.08em; }
  .math-vector { transform: scale(0.6, 0.8); margin: 0 -0.3em; }
  .math-combining { transform: translateX(0.25em); }
  .math-wide-2 { transform: scale(3, 1.1); }
  .math-wide-3 { transform: scale(5, 1.2); }
  .math-wide-4 { transform: scale(6.5, 1.2); }
  mfrac { padding: 0 0.1em; }
  mfrac[linethickness="0em"] { padding: 0; }
  menclose[notation~="top"] { padding-top: 0.12em; border-top: 0.068em solid; math-shift: compact; }
  menclose[notation~="bottom"] { padding-bottom: 0.12em; border-bottom: 0.068em solid; }
  menclose[notation~="right"] { padding-right: 0.12em; border-right: 0.068em solid; }
  menclose[notation~="box"], menclose[notation~="circle"] { padding: 0.27em; border: 0.055em solid; }
  menclose[notation~="circle"] { border-radius: 50%; }
  menclose[notation*="strike"], menclose[notation*="arrow"] { padding: 0.1em 0; print-color-adjust: exact; }
  menclose[notation~="updiagonalstrike"], menclose[notation*="arrow"] { background-image: ${stroke('top left')}; }
  menclose[notation~="downdiagonalstrike"] { background-image: ${stroke('top right')}; }
  menclose[notation="updiagonalstrike downdiagonalstrike"] { background-image: ${stroke('top left')}, ${stroke('top right')}; }
  menclose[notation~="horizontalstrike"] { background-image: ${stroke('top')}; }
  menclose[notation*="arrow"] { background: linear-gradient(to top right, transparent 50%, currentColor 50%) top right / 0.25em 0.25em no-repeat, ${stroke('top left')}; }
  math.math-lines { display: inline; }
  .math-part { display: math; }
  math.math-lines[display="block"], mrow.math-lines { display: block; text-align: inherit; line-height: 1; text-wrap: balance; }
  .math-left-side { display: block; line-height: 1; text-align: right; }
  .math-left-side > mrow.math-lines { display: inline-block; }
  mtd.math-lines { display: block; line-height: 1; text-wrap: balance; }
  math.math-lines[display="block"] > .math-part, mrow.math-lines > .math-part, mtd.math-lines > .math-part { margin: 0.15em 0; }
}
@supports ${ONLY_CHROMIUM} and (grid-template-columns: subgrid) {
  mtable.math-numbered { display: grid; }
  .math-numbered > mtr { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: baseline; }
  .math-numbered > mtr > mtd { display: block math; justify-self: center; }
  .math-numbered > mtr > mtd.math-lines { display: block; }
  .math-numbered > mtr > mtd[columnalign="left"] { justify-self: left; }
  .math-numbered > mtr > mtd[columnalign="right"] { justify-self: right; }
  mtd.math-margin, mtd.math-number { width: auto; }
}
`;
