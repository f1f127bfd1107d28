// The reader owns the text's font, size, leading, colour and ground, so nothing here sets them.
import type { Metadata } from '../../book/book.js';
import type { TokenRole } from '../../book/nodes.js';
import { bookRules, hyphens } from '../css/book-rules.js';
import { familyList, fontFaceRules } from '../css/own-fonts.js';
import type { DocumentsRequest } from './documents.js';

/** Each has a contrast of at least 4.5 against both white and black, for day and night alike. */
const TOKEN_COLORS: Partial<Record<TokenRole, string>> = {
  keyword: '#a352cc',
  string: '#2a873d',
  comment: '#757575',
  number: '#c05717',
  type: '#178294',
  function: '#3672d9',
  meta: '#977017',
  inserted: '#2a873d',
  deleted: '#d83a3a',
};

export function epubStyleSheet(metadata: Metadata, { profile, design, css, font }: DocumentsRequest): string {
  const { fonts, headings } = design;
  const generic = headings === 'sans' ? 'sans-serif' : 'serif';
  const palette = {
    rule: profile === 'kindle' ? 'gray' : 'rgba(128, 128, 128, 0.5)',
    heading: fonts.heading || headings === 'sans' ? familyList(fonts, 'heading', generic) : undefined,
    code: familyList(fonts, 'code', 'monospace'),
  };
  // On the body, where a reading system's own choice replaces it.
  const body = [
    fonts.body && `font-family: ${familyList(fonts, 'body', 'serif')};`,
    design.justify
      ? 'text-align: justify;'
      : `text-align: ${metadata.direction === 'rtl' ? 'right' : 'left'};`,
    hyphens(design.hyphenate ? 'auto' : 'manual'),
    'overflow-wrap: break-word; widows: 2; orphans: 2;',
  ];
  // Selectors such as `[epub|type~="toc"]` need this, and it counts only before all other rules.
  const namespace = css.includes('epub|') ? '@namespace epub "http://www.idpf.org/2007/ops";\n' : '';
  return `${namespace}${fontFaceRules(fonts, font)}body { ${body.filter(Boolean).join(' ')} }
${design.theme === 'large-print' ? LARGE_PRINT : ''}
${bookRules(design, profile, metadata, palette)}
pre { white-space: pre-wrap; }
pre .keyword { font-weight: bold; }
pre .comment { font-style: italic; }
table.wide { font-size: 0.75em; }
table.wide th, table.wide td { padding: 0.3em; }
${profile === 'kindle' ? KINDLE_RULES : readerRules(palette.rule)}
${css}`;
}

/** A multiple of the size that the reader chose, so that their control still works. */
const LARGE_PRINT = 'body > section, body > nav { font-size: 1.3em; }';

const KINDLE_RULES = `mark { text-decoration: underline; }
.equation-number { margin-left: 1em; }`;

/** A page cannot be scrolled, so wide things wrap and tall ones shrink. */
function readerRules(rule: string): string {
  const tokens = Object.entries(TOKEN_COLORS).map(([role, color]) => `pre .${role} { color: ${color}; }`);
  return `pre { padding: 0.6em 0.8em; border: 1px solid ${rule}; border-radius: 0.3em; }
${tokens.join('\n')}
mark { background-color: rgba(255, 200, 0, 0.35); color: inherit; }
table.crowded { overflow-wrap: anywhere; }
img { max-height: 95vh; object-fit: contain; }
img[src$=".svg"] { background-color: white; }
.cover-page { text-align: center; }`;
}
