// The named styles of both Word formats: what Word calls each, which of a theme's roles it shows, and how it behaves.
import { headingRole, type Role } from '../../config/theme/roles.js';
import type { NamedStyle } from './styles.js';

export interface StyleName extends NamedStyle {
  /** Each refines those before it. */
  roles: Role[];
}

export const DEEPEST_HEADING = 9;

const titleCased = (name: string) => name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

/** `StageDirection` for `stage-direction`, or for the name "Stage Direction". */
export function styleId(name: string): string {
  return titleCased(name).replace(/[ -]/g, '');
}

const TONES = ['note', 'tip', 'important', 'warning', 'caution'] as const;
const TOKENS = [
  'keyword',
  'string',
  'comment',
  'number',
  'type',
  'function',
  'variable',
  'meta',
  'inserted',
  'deleted',
] as const;
/** The reader tells these again from their text, and so takes a style that is based on Body Text for plain text. */
const PARAGRAPH_ROLES = [
  'chapter-subtitle',
  'subhead',
  'dateline',
  'short-lines',
  'speaker',
  'speech',
  'stage-direction',
  'entry',
] as const;

const HEADING = { keepWithNext: true, next: 'FirstParagraph' };
const levels = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => from + index);

export const STYLE_NAMES: StyleName[] = [
  { name: 'Book Text', roles: [] },
  { name: 'Book Character', roles: [], type: 'character' },
  { name: 'Body Text', roles: ['text'] },
  { name: 'First Paragraph', roles: ['text'], basedOn: 'BodyText', firstLine: 0, next: 'BodyText' },
  { name: 'Title', roles: ['title-page', 'book-title'] },
  { name: 'Subtitle', roles: ['title-page', 'book-subtitle'] },
  { name: 'Series', roles: ['title-page', 'series'] },
  { name: 'Author', roles: ['title-page', 'book-author'] },
  { name: 'Date', roles: ['title-page', 'publisher'] },
  { name: 'Publisher', roles: ['title-page', 'publisher'] },
  { name: 'Copyright', roles: ['copyright'] },
  { name: 'Dedication', roles: ['dedication'] },
  { name: 'Also By', roles: ['also-by'] },
  { name: 'Part Title', roles: ['part-opener', 'part-title'], ...HEADING, newPage: true, outline: 0 },
  { name: 'Part Title Page', roles: ['title-page', 'book-title'], ...HEADING, newPage: true, outline: 0 },
  { name: 'heading 1', roles: ['chapter-opener', 'chapter-title'], ...HEADING, newPage: true, outline: 0 },
  ...levels(2, DEEPEST_HEADING).map(
    (level): StyleName => ({
      name: `heading ${level}`,
      roles: [headingRole(level)],
      ...HEADING,
      outline: level - 1,
    }),
  ),
  ...PARAGRAPH_ROLES.map(
    (role): StyleName => ({ name: titleCased(role).replace('-', ' '), roles: [role], basedOn: 'BodyText' }),
  ),
  { name: 'Stanza', roles: ['poem'], basedOn: 'BodyText', firstLine: 0 },
  { name: 'Verse Speech', roles: ['speech'], basedOn: 'BodyText' },
  { name: 'Scene Break', roles: ['scene-break'], ...HEADING },
  { name: 'Quote', roles: ['quotation'] },
  { name: 'Epigraph', roles: ['epigraph'] },
  { name: 'Attribution', roles: ['attribution'], left: 0 },
  { name: 'Verse', roles: ['verse'], closesUp: true },
  { name: 'Song', roles: ['song'], basedOn: 'Verse', closesUp: true },
  { name: 'Letter', roles: ['letter'] },
  { name: 'Written Note', roles: ['written-note'] },
  { name: 'Signature', roles: ['letter', 'signature'] },
  { name: 'Message', roles: ['message'], align: 'start' },
  { name: 'Message Sent', roles: ['message-sent'], align: 'end' },
  { name: 'Message Sender', roles: ['message-sender'], keepWithNext: true },
  { name: 'Message Note', roles: ['message-note'], keepWithNext: true },
  { name: 'List Paragraph', roles: ['list'], left: 0 },
  { name: 'List Continue', roles: ['list'], left: 0 },
  { name: 'Definition Term', roles: ['list', 'term'], keepWithNext: true, after: 0, next: 'Definition' },
  { name: 'Definition', roles: ['list', 'definition'], before: 0 },
  { name: 'Figure', roles: ['figure'], align: 'center' },
  { name: 'caption', roles: ['figure', 'caption'], before: 0 },
  { name: 'Table Caption', roles: ['figure', 'caption'], keepWithNext: true },
  { name: 'Listing Caption', roles: ['figure', 'caption'], keepWithNext: true, after: 0 },
  { name: 'Table Text', roles: ['table'], align: 'start', before: 0, after: 0 },
  { name: 'Table Heading', roles: ['table', 'table-head'], align: 'start', before: 0, after: 0 },
  { name: 'Equation', roles: ['equation'] },
  { name: 'Source Code', roles: ['code'], align: 'start' },
  ...TONES.flatMap((tone): StyleName[] => [
    { name: titleCased(tone), roles: [`callout-${tone}`], before: 0 },
    {
      name: `${titleCased(tone)} Title`,
      roles: [`callout-${tone}`, 'callout-title'],
      keepWithNext: true,
      after: 0,
      next: styleId(tone),
    },
  ]),
  { name: 'footnote text', roles: ['footnote'], firstLine: 0 },
  { name: 'TOC Heading', roles: ['chapter-opener', 'matter-title'], keepWithNext: true, newPage: true },
  ...levels(1, 6).map(
    (level): StyleName => ({
      name: `toc ${level}`,
      roles: ['contents', 'contents-entry'],
      left: 14 * (level - 1),
      after: 3,
    }),
  ),
  { name: 'index heading', roles: ['index', 'index-letter'], keepWithNext: true },
  ...levels(1, 3).map(
    (level): StyleName => ({ name: `index ${level}`, roles: ['index'], left: 12 * (level - 1) }),
  ),
  { name: 'header', roles: ['running-head'] },
  { name: 'footer', roles: ['folio'], align: 'center' },

  { name: 'footnote reference', roles: [], type: 'character', position: 'superscript' },
  { name: 'Hyperlink', roles: ['link'], type: 'character' },
  { name: 'Inline Code', roles: ['inline-code'], type: 'character' },
  { name: 'Keyboard', roles: ['inline-code'], type: 'character' },
  { name: 'Caption Label', roles: ['caption-label'], type: 'character' },
  ...TOKENS.map(
    (token): StyleName => ({
      name: `Code ${titleCased(token)}`,
      roles: [`code-${token}`],
      type: 'character',
    }),
  ),
];
