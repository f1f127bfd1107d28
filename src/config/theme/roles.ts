import type { MatterPage, Section } from '../../book/book.js';
import type { ContentsEntry } from '../../book/contents.js';
import type { Quotation } from '../../book/nodes.js';

/** Everything that a theme can style, with what it is. */
export const ROLE_DESCRIPTIONS = {
  text: 'All text. Its size and leading are the settings `font-size` and `leading`',
  link: 'A link, where it can be followed',
  'inline-code': 'Code within a line',

  'half-title': 'The title, alone on the first page',
  'title-page': 'The title page as a whole',
  'book-title': 'The title on the title page',
  'book-subtitle': 'The subtitle on the title page',
  series: 'The series on the title page, or a volume’s place in a box set',
  'book-author': 'The authors on the title page',
  publisher: 'The publisher on the title page',
  copyright: 'The copyright page',
  inscription: 'A few words with a page to themselves',
  dedication: 'The dedication',
  'also-by': 'The page of the author’s other books',
  'praise-page': 'The page of praise as a whole',
  praise: 'What one reviewer said',
  'praise-source': 'Who said it',
  'page-title': 'The heading of the praise or the other books',
  portrait: 'The picture of the author',

  'chapter-opener': 'The label and the title of a chapter together',
  'chapter-label': 'Such as “Chapter 3”, above a title',
  'chapter-title': 'The title of a chapter',
  'chapter-number': 'Such as “Chapter 3”, when there is no title',
  'chapter-subtitle': 'A line under the title, such as the narrator’s name',
  'matter-title': 'The title of a preface, the contents and the like',
  'minor-title': 'The title of a section that belongs to a chapter',
  'part-opener': 'The label and the title of a part together',
  'part-label': 'Such as “Part One”, above a title',
  'part-title': 'The title of a part',
  'part-number': 'Such as “Part One”, when there is no title',
  'first-words': 'The words that open a chapter, with `first-words: small-caps`',
  'drop-cap': 'The letter that opens a chapter, with `first-words: drop-cap`',

  heading: 'Any heading within a chapter',
  'heading-2': 'The first level below a chapter’s title',
  'heading-3': 'The second level',
  'heading-4': 'The third level',
  'heading-5': 'The fourth level',
  'heading-6': 'The fifth level',
  subhead: 'A bold line above some text',
  dateline: 'A place or a date that opens a scene',
  'scene-break': 'The ornament between scenes',

  quotation: 'A block quotation',
  epigraph: 'A quotation that opens a chapter',
  attribution: 'The source of a quotation',
  verse: 'Verse that is marked as such',
  poem: 'Stanzas typed as paragraphs with line breaks',
  song: 'Verse that is marked as a song',
  'short-lines': 'A couplet, an address or the close of a letter, amid prose',
  letter: 'A letter',
  'written-note': 'A note in somebody’s hand',
  address: 'The lines that head a letter',
  signature: 'The close of a letter or a note',
  messages: 'An exchange of text messages as a whole',
  message: 'A message that came in',
  'message-sent': 'A message that went out',
  'message-sender': 'The name above a message',
  'message-note': 'The time or the like, between messages',
  speaker: 'A name above a speech in a play',
  speech: 'A speech in a play',
  'stage-direction': 'A stage direction',
  entry: 'A paragraph of a bibliography or a glossary',
  statement: 'A theorem, a proof or the like',
  list: 'A list',
  term: 'A term in a list of definitions',
  definition: 'Its definition',

  figure: 'A picture that stands alone',
  caption: 'The caption of a picture, a table or a listing',
  'caption-label': 'Such as “Figure 2.1”',
  table: 'A table',
  'table-head': 'A heading cell',
  equation: 'A displayed formula',
  callout: 'A callout of any tone',
  'callout-note': 'A note',
  'callout-tip': 'A tip',
  'callout-important': 'Something important',
  'callout-warning': 'A warning',
  'callout-caution': 'A caution',
  'callout-title': 'Its title, which has the colour of the bar unless it is given one',
  code: 'A listing',
  'code-keyword': 'A keyword in a listing',
  'code-string': 'A string',
  'code-comment': 'A comment',
  'code-number': 'A number',
  'code-type': 'The name of a type',
  'code-function': 'The name of a function',
  'code-variable': 'A variable',
  'code-meta': 'An attribute, a directive or the like',
  'code-inserted': 'An added line of a diff',
  'code-deleted': 'A removed line of a diff',

  footnote: 'A note at the foot of a page, or at the end of an ebook’s chapter',
  endnote: 'A note at the end of the book',
  contents: 'The table of contents as a whole',
  'contents-entry': 'A line of the contents',
  'contents-part': 'The line of a part',
  'contents-chapter': 'The line of a chapter, where lesser lines stand among them',
  'contents-minor': 'The line of a section that belongs to a chapter',
  'contents-heading': 'The line of a heading within a chapter',
  'contents-label': 'The number or label of a line',
  'contents-number': 'A line that is only a label, such as “Chapter 3”',
  'contents-folio': 'The page number of a line',
  index: 'The index',
  'index-letter': 'The initial above a group of its entries',
  'running-head': 'The line at the top of a page',
  folio: 'The page number',
  'opener-folio': 'The page number at the foot of a page that has no running head',
  'review-notice': 'The notice at the foot of a review copy’s pages',
} as const;

export type Role = keyof typeof ROLE_DESCRIPTIONS;

export const ROLES = Object.keys(ROLE_DESCRIPTIONS) as Role[];

/** What a theme says of a general role holds for its special cases too, unless the same theme says otherwise. */
export const GENERAL_ROLES: Partial<Record<Role, Role>> = {
  dedication: 'inscription',
  portrait: 'figure',
  'chapter-number': 'chapter-title',
  'matter-title': 'chapter-title',
  'minor-title': 'chapter-title',
  'part-opener': 'chapter-opener',
  'part-label': 'chapter-label',
  'part-title': 'chapter-title',
  'part-number': 'part-title',
  'heading-2': 'heading',
  'heading-3': 'heading',
  'heading-4': 'heading',
  'heading-5': 'heading-4',
  'heading-6': 'heading-5',
  poem: 'verse',
  song: 'verse',
  'written-note': 'letter',
  'message-sent': 'message',
  'callout-note': 'callout',
  'callout-tip': 'callout',
  'callout-important': 'callout',
  'callout-warning': 'callout',
  'callout-caution': 'callout',
  endnote: 'footnote',
  'contents-part': 'contents-entry',
  'contents-chapter': 'contents-entry',
  'contents-minor': 'contents-entry',
  'contents-heading': 'contents-entry',
  'opener-folio': 'folio',
};

/** The roles of the heading that opens a section. `number` is for a label that has no title below it. */
export function openerRoles({ role, matter, minor }: Pick<Section, 'role' | 'matter' | 'minor'>) {
  if (role === 'part')
    return {
      opener: 'part-opener',
      label: 'part-label',
      title: 'part-title',
      number: 'part-number',
    } as const;
  const title = minor
    ? 'minor-title'
    : matter === 'body' || role === 'appendix'
      ? 'chapter-title'
      : 'matter-title';
  return { opener: 'chapter-opener', label: 'chapter-label', title, number: 'chapter-number' } as const;
}

/** The roles of a displayed page as a whole, and of its heading. */
export function matterPageRoles(page: MatterPage): { page?: Role; title?: Role } {
  switch (page) {
    case 'half-title':
      return { page };
    case 'title-page':
      return { page, title: 'book-title' };
    case 'frontispiece':
      return { page: 'inscription', title: 'page-title' };
    case 'praise':
      return { page: 'praise-page', title: 'page-title' };
    case 'also-by':
      return { page, title: 'page-title' };
  }
}

/** The roles of a quotation and of the line that says whose it is. */
export function quotationRoles({ role, epigraph }: Quotation): { text: Role; source: Role } {
  if (role === 'praise') return { text: role, source: 'praise-source' };
  return { text: epigraph ? 'epigraph' : 'quotation', source: 'attribution' };
}

const HEADING_ROLES = ['heading-2', 'heading-3', 'heading-4', 'heading-5', 'heading-6'] as const;

export function headingRole(level: number): Role {
  return HEADING_ROLES[level - 2] ?? 'heading-6';
}

/** Gives the roles of each line of these contents, the general one first. */
export function contentsRoles(all: readonly ContentsEntry[]): (entry: ContentsEntry) => Role[] {
  const isLesser = ({ level, section }: ContentsEntry) => level > 1 || section.minor;
  const hasLesser = (entries: readonly ContentsEntry[]): boolean =>
    entries.some((entry) => isLesser(entry) || hasLesser(entry.children));
  const chapter = hasLesser(all) ? 'contents-chapter' : 'contents-entry';
  return ({ level, section, number }) => {
    if (level > 1) return ['contents-heading'];
    if (section.role === 'part') return ['contents-part'];
    if (section.minor) return ['contents-minor'];
    return !number && section.opener?.title.length === 0 ? [chapter, 'contents-number'] : [chapter];
  };
}
