// The rules that EPUB, Kindle and HTML share. They set no colour, and every length follows the reader's text size.
import type { Metadata } from '../../book/book.js';
import type { Direction } from '../../book/nodes.js';
import { type Customs, customsOf } from '../../config/customs.js';
import type { Profile, ReflowDesign } from '../context.js';

/** What differs between profiles within the shared rules. */
interface Palette {
  /** The colour of rules and borders. */
  rule: string;
  /** The `font-family` of headings and labels, or nothing to follow the text. */
  heading?: string;
  code: string;
}

interface Sides {
  /** As in `margin-left`. */
  start: string;
  end: string;
  /** As in `text-align: left`. */
  alignStart: string;
  alignEnd: string;
}

/** Many reading systems know no logical properties, so they get the sides that the book's direction means. */
function sidesFor(profile: Profile, direction: Direction): Sides {
  if (profile === 'html')
    return { start: 'inline-start', end: 'inline-end', alignStart: 'start', alignEnd: 'end' };
  const [start, end] = direction === 'rtl' ? ['right', 'left'] : ['left', 'right'];
  return { start, end, alignStart: start, alignEnd: end };
}

export function bookRules(
  design: ReflowDesign,
  profile: Profile,
  { lang, direction }: Metadata,
  palette: Palette,
): string {
  const sides = sidesFor(profile, direction);
  return [
    textRules(design, sides, customsOf(lang)),
    headingRules(design, sides, palette),
    blockRules(design, sides, palette),
    roleRules(sides),
    displayRules(sides, palette),
    matterRules(design, sides, palette),
    profile === 'kindle' ? '' : ornamentRules(design, sides),
  ].join('');
}

/** Fonts with an OpenType MATH table, without which brackets and sums do not grow. Each system has another. */
const MATH_FONTS =
  '"STIX Two Math", "Cambria Math", "Latin Modern Math", "DejaVu Math TeX Gyre", "Noto Sans Math", math';

const family = (list: string | undefined) => (list ? ` font-family: ${list};` : '');

export const hyphens = (value: 'auto' | 'manual') => `-webkit-hyphens: ${value}; hyphens: ${value};`;

function textRules(
  { paragraphs, theme }: ReflowDesign,
  { alignStart, alignEnd }: Sides,
  { indent, indentsFirst }: Customs,
): string {
  const indented = indentsFirst ? 'p + p, h1 + p:not([class]), h2 + p, h3 + p' : 'p + p';
  const parted =
    paragraphs === 'indented'
      ? `p { margin: 0; text-indent: 0; }
p.indented, ${indented} { text-indent: ${indent}em; }${indentsFirst ? '' : '\np.unindented { text-indent: 0; }'}
p.lined { margin: 0.6em 0; }
p.lined, p.lined + p { text-indent: 0; }`
      : 'p { margin: 0 0 0.8em; text-indent: 0; }';
  // In large print, nothing is smaller than the text.
  const large =
    theme === 'large-print'
      ? `
body pre, body table, body table.wide, body figcaption, body caption, body .footnote, body .callout,
body .callout p.callout-title, body section.copyright, body blockquote.epigraph { font-size: 1em; }`
      : '';
  return `
section, nav, aside, figure, figcaption { display: block; }
${parted}
em em { font-style: normal; }
del { text-decoration: line-through; }
sup, sub { font-size: 0.75em; line-height: 0; }
.small-caps { font-variant: small-caps; }
.note-reference a, a.note-label { text-decoration: none; }
.align-start, .align-start p { text-align: ${alignStart}; }
.align-center, .align-center p { text-align: center; text-indent: 0; }
.align-end, .align-end p { text-align: ${alignEnd}; text-indent: 0; }
p.pictures { margin: 0.8em 0; text-align: center; text-indent: 0; }
p.align-center, p.align-end { margin-top: 0.8em; margin-bottom: 0.8em; }
p.align-center + p, p.align-end + p { text-indent: 0; }${large}`;
}

function headingRules({ opener, headings }: ReflowDesign, sides: Sides, { heading }: Palette): string {
  const align = opener.align === 'center' ? 'center' : sides.alignStart;
  const weight = headings === 'serif' ? 'normal' : 'bold';
  // The sink is a share of a page's height, which a screen does not have; a page holds about 28 ems.
  const sink = Number((opener.sink * 28).toFixed(1));
  return `
h1, h2, h3, h4, h5, h6 {${family(heading)} line-height: 1.25; text-align: ${sides.alignStart}; ${hyphens('manual')}
  page-break-after: avoid; page-break-inside: avoid; }
h1 { margin: 0 0 1.4em; padding-top: ${sink / 2}em; font-size: 1.7em; font-weight: ${weight}; text-align: ${align}; }
h2 { margin: 1.7em 0 0.6em; font-size: 1.3em; font-weight: ${weight}; }
h3 { margin: 1.5em 0 0.5em; font-size: 1.1em; font-weight: bold; }
h4, h5, h6 { margin: 1.3em 0 0.4em; font-size: 1em; font-weight: bold; }
h5, h6 { font-style: italic; }
h6 { font-weight: normal; }
.heading-number { margin-${sides.end}: 0.3em; }
.opener-label { display: block; margin-bottom: 0.9em; font-size: 0.55em; letter-spacing: 0.14em; text-transform: uppercase; }
.opener-separator { display: none; }
.opener-title { display: block; }`;
}

function blockRules(
  { theme }: ReflowDesign,
  { start, end, alignStart, alignEnd }: Sides,
  palette: Palette,
): string {
  const quotation =
    theme === 'novel'
      ? 'margin: 1em 1.4em;'
      : `margin: 1em 0; padding-${start}: 1em; border-${start}: 0.2em solid ${palette.rule};`;
  return `
blockquote { ${quotation} }
blockquote.epigraph { margin: 1em 0 2em; margin-${start}: 20%; padding: 0; border: 0; font-size: 0.95em; font-style: italic; }
blockquote.epigraph p { text-align: ${alignStart}; }
blockquote.epigraph em { font-style: normal; }
blockquote p.attribution { margin-top: 0.4em; font-style: normal; text-align: ${alignEnd}; text-indent: 0; }
ul, ol, dl { margin-top: 0.8em; margin-bottom: 0.8em; }
li ul, li ol { margin-top: 0.2em; margin-bottom: 0.2em; }
li { margin-bottom: 0.2em; }
.loose > li { margin-bottom: 0.6em; }
ul > li.task { list-style-type: none; }
dt { margin-top: 0.8em; font-weight: bold; page-break-after: avoid; }
dd { margin: 0.1em 0 0; margin-${start}: 1.4em; }
.verse { margin: 1em 0; margin-${start}: 1.4em; }
blockquote .verse { margin: 0; }
.stanza + .stanza { margin-top: 1em; }
.verse .stanza p { margin: 0; padding-${start}: 2em; text-align: ${alignStart}; text-indent: -2em; ${hyphens('manual')} }
.callout { margin: 1.2em 0; padding: 0.7em 1em; border: 1px solid ${palette.rule}; border-${start}-width: 0.25em; font-size: 0.95em; }
.callout p.callout-title {${family(palette.heading)} margin: 0 0 0.3em; font-weight: bold; page-break-after: avoid; }
p.callout-title + p { text-indent: 0; }
.callout > :last-child, blockquote > :last-child, td > :last-child, th > :last-child { margin-bottom: 0; }
div.statement { margin: 1em 0; }
.scene-break { margin: 1.3em 0; text-align: center; page-break-before: avoid; }
hr.scene-break { width: 20%; margin: 1.6em 40%; border: 0; border-top: 1px solid ${palette.rule}; }
.page-break { page-break-after: always; }
.footnotes { margin-top: 2.5em; }
.footnote { margin-bottom: 0.5em; font-size: 0.88em; }
.footnote:first-child { padding-top: 1em; border-top: 1px solid ${palette.rule}; }
a.note-label { margin-${end}: 0.3em; font-weight: bold; }`;
}

function roleRules({ start, alignStart }: Sides): string {
  return `
p.chapter-subtitle, p.subhead, p.dateline { margin: 1em 0 0; text-align: ${alignStart}; text-indent: 0; page-break-after: avoid; }
p.dateline { margin-bottom: 1em; }
p.stanza, p.short-lines, p.verse-speech, p.stage-direction { text-indent: 0; ${hyphens('manual')} }
p.stanza { margin: 1em 0; }
p.short-lines { margin-${start}: 1.4em; }
p.speech, p.verse-speech, p.stage-direction { margin: 0.6em 0; padding-${start}: 1.4em; text-indent: 0; }
p.stage-direction { padding-${start}: 4em; text-align: ${alignStart}; }
.speech > .speaker, .verse-speech > .speaker { margin-${start}: -1.4em; font-weight: bold; }
p.entry { margin: 0 0 0.5em; padding-${start}: 1.4em; text-align: ${alignStart}; text-indent: -1.4em; }`;
}

/** Code, tables, figures and equations. */
function displayRules({ alignStart }: Sides, { rule, heading, code }: Palette): string {
  return `
code, kbd, pre { font-family: ${code}; ${hyphens('manual')} }
code, kbd { font-size: 0.88em; }
kbd { padding: 0 0.3em; border: 1px solid ${rule}; border-radius: 0.25em; }
pre { margin: 1.2em 0; font-size: 0.82em; line-height: 1.45; text-align: left; tab-size: 4; }
pre code { font-size: 1em; }
math { font-family: ${MATH_FONTS}; }
img, svg.image { max-width: 100%; }
figure { margin: 1.5em 0; page-break-inside: avoid; }
.picture { text-align: center; }
figcaption, caption {${family(heading)} font-size: 0.88em; ${hyphens('manual')} }
figcaption { margin-top: 0.6em; text-align: center; }
caption, .listing figcaption { margin: 0; padding-bottom: 0.5em; text-align: ${alignStart}; page-break-after: avoid; }
.caption-label { margin-right: 0.25em; font-weight: bold; }
figure.listing { page-break-inside: auto; }
.listing pre { margin: 0; }
.table-box { margin: 1.4em 0; }
table { margin: 0 auto; border-collapse: collapse; border-top: 2px solid ${rule}; border-bottom: 2px solid ${rule}; font-size: 0.9em; }
th, td { padding: 0.35em 0.6em; border-bottom: 1px solid ${rule}; text-align: ${alignStart}; vertical-align: top; ${hyphens('manual')} }
thead th { border-bottom-width: 2px; vertical-align: bottom; }
tr { page-break-inside: avoid; }
.equation { margin: 1em 0; text-align: center; page-break-inside: avoid; }
.equation-number { white-space: nowrap; }`;
}

/** The title page, the contents, the index, and the sections that look unlike chapters. */
function matterRules({ opener }: ReflowDesign, { start, alignStart }: Sides, { heading }: Palette): string {
  const align = opener.align === 'center' ? 'center' : alignStart;
  return `
.half-title {${family(heading)} padding-top: 4em; font-size: 1.4em; text-align: ${align}; }
.title-page {${family(heading)} padding-top: 4em; text-align: ${align}; ${hyphens('manual')} }
.title-page h1 { margin: 0; padding: 0; font-size: 2.3em; line-height: 1.15; }
.title-page p { margin: 0; text-indent: 0; }
.title-page .subtitle { margin-top: 0.8em; font-size: 1.2em; font-style: italic; }
.title-page .authors { margin: 3em 0 5em; font-size: 1.1em; letter-spacing: 0.12em; text-transform: uppercase; }
.title-page .imprint { margin-top: 0.4em; font-size: 0.9em; }
section.copyright { padding-top: 4em; font-size: 0.85em; text-align: ${align}; }
section.copyright p { margin: 0 0 0.8em; text-indent: 0; }
section.dedication, section.epigraph { padding: 6em 10% 0; ${hyphens('manual')} }
section.dedication { font-style: italic; text-align: center; }
section.dedication p { margin: 0 0 0.8em; text-indent: 0; }
section.epigraph blockquote { margin: 0 0 2em; padding: 0; border: 0; }
section.part > h1 { padding-top: 3em; font-size: 2em; }
.contents { text-align: ${alignStart}; ${hyphens('manual')} }
.contents a { text-decoration: none; }
.contents-list { margin: 0; padding: 0; list-style-type: none; }
.contents-list .contents-list { margin: 0.4em 0 0.8em; margin-${start}: 1.2em; }
.contents-list > * { margin-bottom: 0.4em; }
.contents-part { margin-top: 1.2em; }
.contents-part > a { font-weight: bold; }
.contents-heading > a { font-size: 0.92em; }
.index-groups { text-align: ${alignStart}; }
.index-groups ul { margin: 0; padding: 0; list-style-type: none; }
.index-groups li { padding-${start}: 1.4em; text-indent: -1.4em; }
h2.index-letter { margin: 1.2em 0 0.3em; font-size: 1.1em; font-weight: bold; }`;
}

/** What needs pseudo-elements or newer layout. A reader that has neither keeps the plainer rules above. */
function ornamentRules({ sceneBreak }: ReflowDesign, { start }: Sides): string {
  const ornament = [...sceneBreak].map((character) => `\\${character.codePointAt(0)?.toString(16)}`).join('');
  return `
p.drop-cap { text-indent: 0; }
p.first-words::first-line { font-variant: small-caps; letter-spacing: 0.03em; }
p.drop-cap::first-letter { float: left; margin: 0.06em 0.08em -0.1em 0; font-size: 3.3em; line-height: 0.85; }
@supports (initial-letter: 3) {
  p.drop-cap::first-letter { float: none; margin: 0 0.35em 0 0; font-size: 1em; initial-letter: 3; }
}
@supports (display: flex) {
  hr.scene-break { width: auto; height: auto; margin: 1.3em 0; border: 0; overflow: visible; color: inherit; }
  hr.scene-break::after { content: "${ornament}"; word-spacing: 0.5em; }
  ul, ol { padding-inline-start: 1.8em; }
  ul > li.task .task-box { display: inline-block; width: 1.1em; margin-${start}: -1.4em; text-indent: 0; }
  .equation { display: flex; flex-wrap: wrap; align-items: center; }
  .equation-body { flex: 1 1 auto; min-width: 0; padding: 0.2em 0; overflow-x: auto; overflow-y: hidden; }
  .equation-number { margin-${start}: auto; padding-${start}: 1em; }
}
`;
}
