// The `submission` format: standard manuscript format, which agents and magazines ask for. No theme changes it.
import type { Metadata, Section } from '../../book/book.js';
import { inlineRuns, plainText } from '../../book/walk.js';
import { languageOf, wordsFor } from '../../book/words.js';
import { GENERAL_ROLES, type Role } from '../../config/theme/roles.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import { ensureRoles } from '../../manuscript/meaning/roles.js';
import type { Rendered, RenderJob } from '../format.js';
import type { SubmissionOptions } from './format.js';
import { fieldXml, textXml } from './inlines.js';
import { bodyScope, sectionXml } from './sections.js';
import { STYLE_NAMES, styleId } from './style-names.js';
import type { Formatting, StyleSheet } from './styles.js';
import { writeWordFile } from './write.js';
import { type DocxScope, type Layout, paragraph } from './writer.js';

const INCH = 72;
const INDENT = INCH / 2;
const LETTER = { width: 8.5 * INCH, height: 11 * INCH };
const A4 = { width: 595.3, height: 841.9 };
const SIZE = 12;
/** A single-spaced line of the text. */
const LINE = 13.8;
const [TEXT_FONT, CODE_FONT] = ['Times New Roman', 'Courier New'];

const SINGLE = { lineSpacing: 1 };
const CENTRED: Formatting = { align: 'center', firstLine: 0 };
const SET_OFF = { left: INDENT };

/** By the theme's roles that each style would show. A chapter starts a third of the way down its page. */
const BY_ROLE: Partial<Record<Role, Formatting>> = {
  text: { firstLine: INDENT },
  'title-page': CENTRED,
  inscription: CENTRED,
  'chapter-opener': { ...CENTRED, before: 2.25 * INCH, after: 2 * LINE },
  'chapter-subtitle': CENTRED,
  heading: { bold: true },
  'heading-2': CENTRED,
  'heading-4': { bold: false, italic: true },
  subhead: { firstLine: 0 },
  dateline: { firstLine: 0 },
  'short-lines': { ...SET_OFF, firstLine: 0 },
  speech: { firstLine: 0 },
  entry: { ...SET_OFF, firstLine: -INDENT },
  'scene-break': CENTRED,
  quotation: SET_OFF,
  epigraph: { left: 2 * INDENT },
  attribution: { align: 'end' },
  verse: { ...SET_OFF, firstLine: 0 },
  definition: SET_OFF,
  callout: SET_OFF,
  'callout-title': { bold: true },
  caption: CENTRED,
  table: SINGLE,
  'table-head': { bold: true },
  equation: CENTRED,
  code: { ...SINGLE, font: CODE_FONT, size: 10, after: LINE },
  'inline-code': { font: CODE_FONT },
  footnote: SINGLE,
  'running-head': { ...SINGLE, align: 'end' },
};

function formattingOf(role: Role): Formatting {
  const general = GENERAL_ROLES[role];
  return { ...(general && formattingOf(general)), ...BY_ROLE[role] };
}

/** What an agent does not read, besides displayed pages such as praise. */
const LEFT_OUT: Section['role'][] = ['copyright', 'colophon', 'index'];

function layoutOf({ lang, direction }: Metadata, hasTitlePage: boolean): Layout {
  const styles: StyleSheet = new Map(
    STYLE_NAMES.map(({ roles, ...own }) => [
      styleId(own.name),
      Object.assign({}, ...roles.map(formattingOf), own),
    ]),
  );
  styles.set('BookText', { name: 'Book Text', lineSpacing: 2 });
  // Every paragraph of a manuscript is indented, a chapter's first too.
  styles.set('FirstParagraph', { name: 'First Paragraph', basedOn: 'BodyText', next: 'BodyText' });
  styles.set('PartTitlePage', { name: 'Part Title Page', ...styles.get('PartTitlePage'), before: 4 * INCH });
  const paper = /^(en|.*-(US|CA|MX|PH))$/.test(lang) ? LETTER : A4;
  styles.set('Contact', {
    name: 'Contact',
    ...SINGLE,
    tabs: [{ at: paper.width - 2 * INCH, align: 'right' }],
  });
  return {
    // The first page of the text is page 1.
    page: { ...paper, top: INCH, bottom: INCH, side: INCH, firstNumber: hasTitlePage ? 0 : 1 },
    text: { font: TEXT_FONT, size: SIZE, lang, ...(direction === 'rtl' && { rightToLeft: true }) },
    styles,
    classStyle: (_, type) => (type === 'paragraph' ? { firstLine: INDENT } : {}),
    rule: { thickness: 0.5, gap: 0, color: '000000' },
    sceneBreak: '#',
  };
}

/** Chinese and Japanese are counted by the character. */
const WORD = /[\u3041-\u30FF\u3400-\u9FFF]|[\p{L}\p{N}][^\s—–\u3041-\u30FF\u3400-\u9FFF]*/gu;

function wordsIn(sections: Section[]): number {
  const runs = sections.flatMap(({ blocks, notes }) =>
    inlineRuns([...blocks, ...notes.flatMap((note) => note.blocks)]),
  );
  return runs.reduce((sum, run) => sum + (plainText(run).match(WORD)?.length ?? 0), 0);
}

/** To the nearest hundred for a story, five hundred for a novella, and thousand for a novel. */
export function roundedCount(words: number): number {
  const step = words < 100 ? 10 : words < 17_500 ? 100 : words < 40_000 ? 500 : 1000;
  return Math.max(step, Math.round(words / step) * step);
}

const SUFFIX = /^(?:[js]r|i{2,3}|iv|ph\.?d|m\.?d)\.?$/i;
const PARTICLE = /^(?:de|del|der|den|di|da|du|la|le|van|von|ten|ter)$/i;

function surnameOf(name: string): string {
  if (/^[^,]+, /.test(name) && !SUFFIX.test(name.replace(/.*, /, ''))) return name.replace(/,.*/, '');
  const words = name.split(/,? /).filter((word, index) => index === 0 || !SUFFIX.test(word));
  const particle = words.findIndex((word, index) => index > 0 && PARTICLE.test(word));
  return words.slice(particle < 0 ? -1 : particle).join(' ');
}

const LONGEST_HEAD = 30;

/** A long title is cut to its first words. */
function shortTitle(title: string): string {
  const main = title.replace(/\s*[:;—].*/, '') || title;
  return main.length <= LONGEST_HEAD
    ? main
    : (/^.{10,30}(?= )/u.exec(main)?.[0] ?? main).replace(/(?:,| (?:the|an?|of|and|in|to))+$/i, '');
}

function withUnthemedLabel(section: Section): Section {
  const { opener, number } = section;
  const label = opener?.unthemedLabel;
  if (!opener || !label) return section;
  if (number) return { ...section, opener: { ...opener, label } };
  const text = label + (plainText(opener.title).trim() ? opener.separator : '');
  return { ...section, title: [{ kind: 'text', text }, ...opener.title] };
}

export async function renderSubmission(job: RenderJob<SubmissionOptions>): Promise<Rendered> {
  const book = ensureRoles(job.book);
  const { title, authors, lang } = book.metadata;
  const sections = book.sections
    .filter(({ role, page, volume }) => (!page || volume) && !LEFT_OUT.includes(role))
    .map(withUnthemedLabel);
  // A story starts under its title, and a book with chapters has a title page.
  const isStory = sections.length === 1;
  if (job.options.contact.length === 0) {
    const hint = 'Give your name, address, telephone and email as the lines of "contact".';
    job.report(diagnostic('no-contact', 'The submission does not say how to reach its author.', {}, hint));
  }
  await writeWordFile(job, {
    book,
    layout: layoutOf(book.metadata, !isStory),
    sections,
    listed: [],
    compose(writer) {
      const scope = bodyScope(writer);
      const opening = firstPage(job.options.contact, wordsIn(sections), isStory, scope);
      const text = sections.map((section) => {
        const repeatsTitle =
          isStory && plainText(section.title) === title && section.title.every(({ kind }) => kind === 'text');
        return sectionXml(repeatsTitle ? { ...section, showTitle: false } : section, scope, isStory);
      });
      const end = paragraph('SceneBreak', textXml(languageOf(lang) === 'en' ? 'END' : '# # #'), scope, {
        keepWithNext: false,
      });
      const head = [authors.map(surnameOf).join(' & '), shortTitle(title), '']
        .filter((part, index) => part || index > 0)
        .join(' / ');
      const header = paragraph('Header', textXml(head) + fieldXml('PAGE', textXml('1')), bodyScope(writer));
      return { stretches: [{ body: opening + text.join('') + end, header }], footer: '<w:p/>' };
    },
  });
  return {};
}

/** The contact block and the word count at the top, and the title and the byline half-way down. */
function firstPage(contact: string[], words: number, isStory: boolean, scope: DocxScope): string {
  const { book, layout } = scope.writer;
  const { title, subtitle, authors, lang } = book.metadata;
  const [name = '', ...address] = contact.length > 0 ? contact : authors.slice(0, 1);
  const count = `about ${String(roundedCount(words)).replace(/\B(?=(\d{3})+$)/g, ',')} words`;
  const lines = [`${name}\t${count}`, ...address].map((text) => paragraph('Contact', textXml(text), scope));
  const before = Math.max(2 * LINE, layout.page.height / 2 - layout.page.top - (lines.length + 3) * LINE);
  const names = authors.join(` ${wordsFor(lang).and} `);
  const byline = languageOf(lang) === 'en' ? `by ${names}` : names;
  const credits = [
    paragraph('Title', textXml(title), scope, { before }),
    subtitle && paragraph('Subtitle', textXml(subtitle), scope),
    names && paragraph('Author', textXml(byline), scope, isStory ? { after: 2 * LINE } : {}),
  ];
  return lines.join('') + credits.filter(Boolean).join('');
}
