// The rules that EPUB, Kindle and HTML share. Every length follows the reader's text size.

import { scriptDefaults } from '../../config/script-defaults.js';
import type { ReflowDesign } from '../context.js';
import type { CssTarget } from './declarations.js';
import { placementRules } from './placement-rules.js';
import { themeRules } from './theme-rules.js';

/** The markup's own needs come first, then the theme, then what an author marked in the text. */
export function bookRules(design: ReflowDesign, lang: string, target: CssTarget): string {
  return (
    structureRules(target) +
    themeRules(design, scriptDefaults(lang), target) +
    nestedRules(target) +
    placementRules(target)
  );
}

export const hyphens = (value: 'auto' | 'manual') => `-webkit-hyphens: ${value}; hyphens: ${value};`;

/** What holds in any theme, and undoes a reading system's own margins and sizes so that the theme's count from none. */
function structureRules({ profile, sides: { end, alignStart }, rule, family }: CssTarget): string {
  const newer = `@supports (display: flex) {
  ul, ol { padding-inline-start: 1.8em; }
  ul > li.task .task-box { display: inline-block; width: 1.1em; margin-inline-start: -1.4em; text-indent: 0; }
  .panel-row { display: flex; justify-content: center; align-items: baseline; }
  .equation { display: flex; flex-wrap: wrap; align-items: center; }
  .equation-body { flex: 1 1 auto; min-width: 0; padding: 0.2em 0; overflow-x: auto; overflow-y: hidden; }
  .equation-number { margin-inline-start: auto; padding-inline-start: 1em; }
}
`;
  return `
section, nav, aside, figure, figcaption { display: block; }
blockquote, figure, pre, dd { margin: 0; }
h1, h2, h3, h4, h5, h6 { margin: 0; font-size: 1em; font-weight: normal; line-height: 1.25; ${hyphens('manual')}
  page-break-after: avoid; page-break-inside: avoid; }
.half-title, .title-page, section.inscription, .contents, .verse, p.stanza, p.short-lines, p.verse-speech, p.subhead,
p.dateline, p.chapter-subtitle, code, kbd, pre, th, td { ${hyphens('manual')} }
.verse, p.stanza, p.short-lines, p.verse-speech { text-align: ${alignStart}; }
p.subhead, p.dateline, p.chapter-subtitle, p.callout-title, dt, caption, .listing figcaption { page-break-after: avoid; }
figure, tr, .equation { page-break-inside: avoid; }
figure.listing { page-break-inside: auto; }
.scene-break { page-break-before: avoid; }
.page-break { page-break-after: always; }
.opener-label, .opener-number, .opener-title, .contents-list a { display: block; }
.opener-separator { display: none; }
.heading-number { margin-${end}: 0.3em; }
del { text-decoration: line-through; }
sup, sub { font-size: 0.75em; line-height: 0; }
.small-caps { font-variant: small-caps; }
.note-reference a, a.note-label, .contents a { text-decoration: none; }
li { margin-bottom: 0.2em; }
.loose > li { margin-bottom: 0.6em; }
ul > li.task { list-style-type: none; }
dl { margin: 0.8em 0; }
dt { margin-top: 0.8em; }
div.stanza + div.stanza { margin-top: 1em; }
.footnotes { margin-top: 2.5em; }
.footnote { margin-bottom: 0.5em; }
.footnote:first-child { padding-top: 1em; border-top: 1px solid ${rule}; }
a.note-label { margin-${end}: 0.3em; font-weight: bold; }
code, kbd { font-family: ${family('code') ?? 'monospace'}; font-variant: normal; text-transform: none; }
kbd { padding: 0 0.3em; border: 1px solid ${rule}; border-radius: 0.25em; font-size: 0.88em; }
pre { text-align: left; tab-size: 4; -webkit-box-decoration-break: clone; box-decoration-break: clone; }
img, svg.image { max-width: 100%; }
.picture { text-align: center; }
.panel-row { text-align: center; }
.panel { display: inline-block; margin: 0 1.5% 0.6em; vertical-align: top; }
caption, .listing figcaption { padding-bottom: 0.5em; }
.caption-label { margin-${end}: 0.25em; }
table { border-collapse: collapse; border-top: 2px solid ${rule}; border-bottom: 2px solid ${rule}; }
th, td { padding: 0.35em 0.6em; border-bottom: 1px solid ${rule}; text-align: ${alignStart}; vertical-align: top; }
thead th { border-bottom-width: 2px; vertical-align: bottom; }
.equation-number { white-space: nowrap; }
${profile === 'kindle' ? '' : newer}`;
}

/** What one element means inside another, and the alignment that an author asked for. */
function nestedRules({ sides: { start, alignStart, alignEnd } }: CssTarget): string {
  return `em em, blockquote.epigraph em, section.dedication em, p.stage-direction em, .song em, .written-note em { font-style: normal; }
li ul, li ol { margin-top: 0.2em; margin-bottom: 0.2em; }
blockquote .verse, .verse .verse, .listing pre { margin: 0; }
.verse .stanza p, .half-title p, .authors p { margin: 0; }
.title-page p, p.callout-title + p { text-indent: 0; }
.title-page .imprint + .imprint { margin-top: 0.4em; }
.title-page > p:not([class]) { margin-top: 0.8em; }
section.also-by p { margin-bottom: 0.4em; }
section.also-by h2, section.praise-page h2 { font-size: 1em; }
blockquote.praise p { margin-bottom: 0.2em; }
section.epigraph blockquote { margin-left: 0; margin-right: 0; }
.callout > :last-child, blockquote > :last-child, td > :last-child, th > :last-child { margin-bottom: 0; }
pre code { font-family: inherit; font-size: 1em; color: inherit; }
.panels .panel figure { margin: 0; }
.panels > figcaption { text-align: center; }
.picture + figcaption { margin-top: 0.6em; text-align: center; }
.contents-list, .index-groups ul { margin: 0; padding: 0; border: 0; color: inherit; font: inherit; list-style-type: none; }
.contents-list .contents-list { margin-${start}: 1.2em; }
.contents-list > * { margin-bottom: 0.3em; }
.index-groups li { padding-${start}: 1.4em; text-indent: -1.4em; }
.align-start, .align-start p { text-align: ${alignStart}; }
.align-center, .align-center p { text-align: center; text-indent: 0; }
.align-end, .align-end p { text-align: ${alignEnd}; text-indent: 0; }
p.pictures { margin: 0.8em 0; text-align: center; text-indent: 0; }
p.align-center, p.align-end { margin-top: 0.8em; margin-bottom: 0.8em; }
p.align-center + p, p.align-end + p { text-indent: 0; }
`;
}
