import type { Metadata } from '../../book/book.js';
import { FAMILIES } from '../../config/theme/families.js';
import type { FaceUse, Style } from '../../config/theme/style.js';
import { bookRules, hyphens } from '../../markup/css/book-rules.js';
import { type CssTarget, sidesFor } from '../../markup/css/declarations.js';
import { fontFaceRules } from '../../markup/css/embedded-fonts.js';
import { mathRules } from '../../markup/css/math-rules.js';
import { familyList } from '../../markup/css/own-fonts.js';
import type { PageRequest } from './page.js';

/** What browsers have of each kind, for a family that the page does not embed. */
const SYSTEM_FAMILIES = {
  serif: 'Georgia, serif',
  'sans-serif': '-apple-system, "Segoe UI", Roboto, Arial, sans-serif',
  monospace: 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace',
};

/** Each of the theme's colours is a custom property. Authors' style sheets know `tint` as `--panel`. */
const propertyOf = (color: string) => `--${color === 'tint' ? 'panel' : color.replace(/[^\w-]/g, '_')}`;

export function htmlStyleSheet(metadata: Metadata, { design, css, font, mathFont }: PageRequest): string {
  const { faces, colors, hyphenate, web } = design;
  const variables = (medium: 'web' | 'dark') =>
    Object.entries(colors)
      .flatMap(([name, values]) => (values[medium] ? `${propertyOf(name)}: ${values[medium]};` : []))
      .join(' ');
  const family = (use: FaceUse) => {
    const { title, generic } = FAMILIES[faces[use]];
    return familyList(design, use, `"${title}", ${SYSTEM_FAMILIES[generic]}`);
  };
  const target: CssTarget = {
    profile: 'html',
    sides: sidesFor('html', metadata.direction),
    color: (name) => (name.startsWith('#') ? name : colors[name]?.web && `var(${propertyOf(name)})`),
    rule: 'var(--rule)',
    tint: 'var(--panel)',
    family,
  };
  const ground = ({ background }: Style) =>
    background ? (target.color(background) ?? target.tint) : 'inherit';
  // Text is never justified: a browser breaks lines one at a time, often with no dictionary, and leaves holes.
  return `
${fontFaceRules(design, font)}:root { color-scheme: light dark; ${variables('web')} }
@media screen and (prefers-color-scheme: dark) { :root { ${variables('dark')} } }
html { --ground: var(--paper); background: var(--paper); color: var(--ink); -webkit-text-size-adjust: 100%; scroll-padding-top: 1.5rem; }
body { margin: 0; font-family: ${family('body')}; font-size: clamp(${web.phoneSize}rem, 2.4vw, ${web.desktopSize}rem); line-height: 1.6; }
main { max-width: ${web.measure}em; margin: 0 auto; padding: 0 1.25rem 6rem; overflow-wrap: break-word; ${hyphens(hyphenate ? 'auto' : 'manual')} hyphenate-limit-chars: 7 3 3; }
${bookRules(design, metadata.lang, target)}
${mathFont ? mathRules(mathFont, 'html') : ''}pre { --ground: ${ground(design.styles.code)}; }
.callout { --ground: ${ground(design.styles.callout)}; }
${SCREEN_RULES}
${navigationRules(family('heading'))}
${PRINT_RULES}
${css}
`;
}

/** A shadow at each side of a box, under a patch that scrolls with its content: it shows only where there is more. */
const SHADOW_IMAGES = [
  'linear-gradient(var(--ground), var(--ground))',
  'linear-gradient(var(--ground), var(--ground))',
  'linear-gradient(to right, rgb(128 128 128 / 35%), transparent)',
  'linear-gradient(to left, rgb(128 128 128 / 35%), transparent)',
].join(', ');
/** A shadow is a pixel smaller than its cover all round, or its edge would show where a box ends between two pixels. */
const SHADOW_PLACES = `background-position: left, right, left 1px center, right 1px center; background-repeat: no-repeat;
  background-size: 1em 100%, 1em 100%, 0.8em calc(100% - 2px), 0.8em calc(100% - 2px);
  background-attachment: local, local, scroll, scroll;`;

const SCREEN_RULES = `a { text-decoration-thickness: 1px; text-underline-offset: 0.18em; }
h1, h2, h3, figcaption { text-wrap: balance; }
main > section + section, main > nav, main > nav + section { margin-top: 4em; }
h1 .heading-number { color: var(--accent); }
li::marker { color: var(--muted); }
.cover-page { padding-top: 2rem; text-align: center; }
.cover-page > * { width: auto; max-height: 88vh; object-fit: contain; box-shadow: 0 0.3rem 1.8rem rgb(0 0 0 / 25%); }
.title-page { padding: 18vh 0 0; }
section.dedication, section.epigraph, section.part { padding-bottom: 2em; }
img, svg.image { height: auto; }
.picture > * { background: white; border-radius: 2px; }
@media (prefers-color-scheme: dark) { img, svg.image { background: white; border-radius: 2px; } }
figure.bleed, figure.spread { margin-inline: -1.25rem; }
.half-title { min-height: 30vh; }
mark { padding: 0 0.1em; background: rgb(255 200 0 / 35%); color: inherit; }
:not(pre) > code { padding: 0.08em 0.25em; border-radius: 0.25em; background: rgb(128 128 128 / 11%); }
pre, .callout { border-radius: 0.3em; }
pre, .table-box, .equation-body { overflow-x: auto; background-image: ${SHADOW_IMAGES}; ${SHADOW_PLACES} }
table:has(caption) { min-width: min(100%, 16em); }
.page-break { height: 2em; }
.note-reference a, a.note-label { margin: -0.6em -0.3em; padding: 0.6em 0.4em; }
.note-reference a { scroll-margin-top: 30vh; }
a.note-label { margin-inline-end: 0; }
.footnote:target > *, .note-reference a:target { background: rgb(255 200 0 / 20%); }
.index-groups { columns: 15em; column-gap: 2em; }
.index-groups a { text-decoration: none; }`;

/** On a wide screen the contents stand beside the text. Elsewhere they are a page, with a button that leads to it. */
function navigationRules(family: string): string {
  return `.contents { font-family: ${family}; line-height: 1.35; }
.contents a { padding: 0.45em 0; }
:where(.contents) a { color: inherit; }
.contents a:hover { color: var(--accent); }
.contents .contents-list, .contents li { margin-block: 0; }
.to-contents { position: fixed; inset-block-end: 0.75rem; inset-inline-end: 0.75rem; padding: 0.65em 1.1em; border: 1px solid var(--rule);
  border-radius: 2em; background: var(--panel); color: var(--muted); font: 0.75em / 1.3 ${family}; text-decoration: none; }
@media screen and (min-width: 72em) {
  .with-contents { padding-inline-start: 19rem; }
  .to-contents { display: none; }
  main > nav.contents { position: fixed; inset-block: 0; inset-inline-start: 0; box-sizing: border-box; width: 19rem; margin: 0;
    padding: 2rem 1.5rem; overflow-y: auto; overscroll-behavior: contain; scrollbar-width: thin; scroll-target-group: auto;
    border-inline-end: 1px solid var(--rule); background: var(--panel); font-size: 0.8em; }
  nav.contents h1 { margin: 0 0 1.2em; padding: 0; color: var(--muted); font-size: 0.85em; letter-spacing: 0.14em; text-align: start; text-transform: uppercase; }
  nav.contents h1::before, nav.contents h1::after { content: none; }
  .contents a { padding: 0.35em 0; }
  .contents a:target-current { color: var(--accent); }
}`;
}

const PRINT_RULES = `@media print {
  html { background: none; }
  body { font-size: 11pt; }
  main > section, main > nav { break-before: page; }
  pre { white-space: pre-wrap; }
  .to-contents { display: none; }
}`;
