import type { Metadata } from '../../book/book.js';
import type { TokenRole } from '../../book/nodes.js';
import type { ThemeName } from '../../config/settings.js';
import { bookRules, hyphens } from '../../markup/css/book-rules.js';
import { familyList, fontFaceRules } from '../../markup/css/own-fonts.js';
import type { PageRequest } from './page.js';

const SERIF = 'Literata, Georgia, serif';
const SANS = '"Source Sans 3", -apple-system, "Segoe UI", Roboto, Arial, sans-serif';
const MONO = '"Source Code Pro", ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';

type Shade = [light: string, dark: string];

interface Look {
  /** The size of the text on a phone and on a desktop, in rems. */
  size: [phone: number, desktop: number];
  /** The length of a line, in ems. */
  measure: number;
  colors: Record<'paper' | 'panel' | 'ink' | 'muted' | 'rule' | 'accent', Shade>;
}

const LOOKS: Record<ThemeName, Look> = {
  novel: {
    size: [1.09, 1.22],
    measure: 33,
    colors: {
      paper: ['#fcfaf5', '#1b1917'],
      panel: ['#f4f0e6', '#25221f'],
      ink: ['#26211c', '#e3dccf'],
      muted: ['#6b6157', '#a69d8f'],
      rule: ['#ddd5c5', '#403a34'],
      accent: ['#92351f', '#e3a07f'],
    },
  },
  technical: {
    size: [1.03, 1.1],
    measure: 40,
    colors: {
      paper: ['#ffffff', '#15181d'],
      panel: ['#f4f6f8', '#1e232a'],
      ink: ['#1c2127', '#dce1e8'],
      muted: ['#59636f', '#9aa5b3'],
      rule: ['#d8dee5', '#343c47'],
      accent: ['#17599f', '#85b8f2'],
    },
  },
  'large-print': {
    size: [1.4, 1.65],
    measure: 30,
    colors: {
      paper: ['#fffefa', '#000000'],
      panel: ['#f3f1ea', '#171717'],
      ink: ['#000000', '#ffffff'],
      muted: ['#333333', '#d6d6d6'],
      rule: ['#8c8c8c', '#777777'],
      accent: ['#003f8f', '#ffd866'],
    },
  },
};

const HUES = {
  purple: ['#7b34ad', '#d0a5f5'],
  green: ['#1d6b33', '#8fd19e'],
  orange: ['#a1450b', '#f2ad74'],
  teal: ['#0a6876', '#72cdd9'],
  blue: ['#1c55b0', '#8db9f7'],
  amber: ['#7d5a00', '#e2c06a'],
  red: ['#b3261e', '#f59a93'],
} satisfies Record<string, Shade>;

const TOKEN_COLORS: Record<TokenRole, keyof typeof HUES | 'muted' | 'ink'> = {
  keyword: 'purple',
  string: 'green',
  comment: 'muted',
  number: 'orange',
  type: 'teal',
  function: 'blue',
  variable: 'ink',
  meta: 'amber',
  inserted: 'green',
  deleted: 'red',
};

export function htmlStyleSheet(metadata: Metadata, { design, css, font }: PageRequest): string {
  const { fonts, headings, theme, hyphenate } = design;
  const { size, measure, colors } = LOOKS[theme];
  const variables = (scheme: 0 | 1) =>
    Object.entries({ ...colors, ...HUES })
      .map(([name, shade]) => `--${name}: ${shade[scheme]};`)
      .join(' ');
  const text = familyList(fonts, 'body', SERIF);
  const palette = {
    rule: 'var(--rule)',
    heading: familyList(fonts, 'heading', headings === 'sans' ? SANS : text),
    code: familyList(fonts, 'code', MONO),
  };
  const tokens = Object.entries(TOKEN_COLORS).map(([role, hue]) => `pre .${role} { color: var(--${hue}); }`);
  // Text is never justified: a browser breaks lines one at a time, often with no dictionary, and leaves holes.
  return `
${fontFaceRules(fonts, font)}:root { color-scheme: light dark; ${variables(0)} }
@media screen and (prefers-color-scheme: dark) { :root { ${variables(1)} } }
html { --ground: var(--paper); background: var(--paper); color: var(--ink); -webkit-text-size-adjust: 100%; scroll-padding-top: 1.5rem; }
body { margin: 0; font-family: ${text}; font-size: clamp(${size[0]}rem, 2.4vw, ${size[1]}rem); line-height: 1.6; }
main { max-width: ${measure}em; margin: 0 auto; padding: 0 1.25rem 6rem; overflow-wrap: break-word; ${hyphens(hyphenate ? 'auto' : 'manual')} hyphenate-limit-chars: 7 3 3; }
${bookRules(design, 'html', metadata, palette)}
${tokens.join('\n')}
${SCREEN_RULES}
${navigationRules(palette.heading)}
${PRINT_RULES}
${css}
`;
}

/** A shadow at each side of a box, under a patch that scrolls with its content: it shows only where there is more. */
const SCROLL_SHADOWS = [
  'linear-gradient(var(--ground), var(--ground)) left / 1em 100% no-repeat local',
  'linear-gradient(var(--ground), var(--ground)) right / 1em 100% no-repeat local',
  'linear-gradient(to right, rgb(128 128 128 / 35%), transparent) left 1px top / 0.8em 100% no-repeat',
  'linear-gradient(to left, rgb(128 128 128 / 35%), transparent) right 1px top / 0.8em 100% no-repeat',
].join(', ');

const SCREEN_RULES = `a { color: var(--accent); text-decoration-thickness: 1px; text-underline-offset: 0.18em; }
h1, h2, h3, figcaption { text-wrap: balance; }
main > section + section, main > nav, main > nav + section { margin-top: 4em; }
.opener-label, h1 .heading-number, .caption-label { color: var(--accent); }
.heading-number, .equation-number, figcaption, caption, .attribution, .imprint, section.copyright, li::marker { color: var(--muted); }
hr.scene-break::after { color: var(--muted); }
p.drop-cap::first-letter { color: var(--accent); }
.cover-page { padding-top: 2rem; text-align: center; }
.cover-page > * { width: auto; max-height: 88vh; object-fit: contain; box-shadow: 0 0.3rem 1.8rem rgb(0 0 0 / 25%); }
.title-page { padding: 18vh 0 0; }
.title-page h1 { font-size: clamp(1.9em, 8vw, 2.9em); }
.title-page .authors { margin-bottom: 3em; }
.title-page .authors::before { content: ""; display: inline-block; width: 3em; margin-bottom: 2.4em; border-top: 2px solid var(--accent); }
section.dedication, section.epigraph, section.part { padding-bottom: 2em; }
img, svg.image { height: auto; }
.picture > * { background: white; border-radius: 2px; }
mark { padding: 0 0.1em; background: rgb(255 200 0 / 35%); color: inherit; }
:not(pre) > code { padding: 0.08em 0.25em; border-radius: 0.25em; background: rgb(128 128 128 / 11%); }
pre { padding: 0.9em 1.1em; border-radius: 0.4em; --ground: var(--panel); }
pre .comment { font-style: italic; }
pre, .table-box, .equation-body { overflow-x: auto; background: ${SCROLL_SHADOWS}, var(--ground); }
table { line-height: 1.4; font-variant-numeric: tabular-nums; }
table:has(caption) { min-width: min(100%, 16em); }
p > math, li > math { max-width: 100%; overflow-x: auto; overflow-y: hidden; }
.callout { --tone: var(--blue); --ground: var(--panel); border: 0; border-inline-start: 0.22em solid var(--tone); border-radius: 0.25em; background: var(--panel); }
.callout pre { --ground: var(--paper); }
.callout-title { color: var(--tone); }
.callout-tip { --tone: var(--green); }
.callout-important { --tone: var(--purple); }
.callout-warning { --tone: var(--amber); }
.callout-caution { --tone: var(--red); }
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
.contents a { display: block; padding: 0.45em 0; color: inherit; }
.contents a:hover { color: var(--accent); }
.contents .contents-list, .contents li { margin-block: 0; }
.contents li.contents-part { margin-top: 0.9em; }
.contents > ol > li:has(li) > a { margin-top: 0.5em; font-weight: 600; }
.contents-heading > a { color: var(--muted); }
.to-contents { position: fixed; inset-block-end: 0.75rem; inset-inline-end: 0.75rem; padding: 0.65em 1.1em; border: 1px solid var(--rule);
  border-radius: 2em; background: var(--panel); color: var(--muted); font: 0.75em / 1.3 ${family}; text-decoration: none; }
@media screen and (min-width: 72em) {
  .with-contents { padding-inline-start: 19rem; }
  .to-contents { display: none; }
  main > nav.contents { position: fixed; inset-block: 0; inset-inline-start: 0; box-sizing: border-box; width: 19rem; margin: 0;
    padding: 2rem 1.5rem; overflow-y: auto; overscroll-behavior: contain; scrollbar-width: thin; scroll-target-group: auto;
    border-inline-end: 1px solid var(--rule); background: var(--panel); font-size: 0.8em; }
  nav.contents h1 { margin: 0 0 1.2em; padding: 0; color: var(--muted); font-size: 0.85em; letter-spacing: 0.14em; text-align: start; text-transform: uppercase; }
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
