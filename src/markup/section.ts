import type { MatterPage, Note, Section, SectionRole } from '../book/book.js';
import { type EndnotesSection, isEndnotes, type NoteGroup } from '../book/endnotes.js';
import type { Id } from '../book/nodes.js';
import { isPlate } from '../book/placements.js';
import { volumeFacts } from '../book/title-page.js';
import { allInlines, plainText } from '../book/walk.js';
import { matterPageRoles, openerRoles, type Role } from '../config/theme/roles.js';
import { isDecorated } from '../config/theme/style.js';
import { asideName, blocksMarkup, markedBlocks, numberMarkup } from './blocks.js';
import { inLanguageOf, type MarkupContext, nodeAttributes, semantics } from './context.js';
import { imageMarkup, ornamentImageMarkup } from './image.js';
import { anchorMarkup, inlinesMarkup } from './inlines.js';
import { titleLines } from './title-page.js';
import { container, element, lines, names, textElement } from './xml.js';

/** Each role in the EPUB Structural Semantics Vocabulary and in Digital Publishing WAI-ARIA, where they have it. */
const SEMANTICS: Record<SectionRole, [type?: string, role?: string]> = {
  chapter: ['chapter', 'doc-chapter'],
  part: ['part', 'doc-part'],
  copyright: ['copyright-page'],
  dedication: ['dedication', 'doc-dedication'],
  epigraph: ['epigraph', 'doc-epigraph'],
  foreword: ['foreword', 'doc-foreword'],
  preface: ['preface', 'doc-preface'],
  introduction: ['introduction', 'doc-introduction'],
  prologue: ['prologue', 'doc-prologue'],
  epilogue: ['epilogue', 'doc-epilogue'],
  afterword: ['afterword', 'doc-afterword'],
  appendix: ['appendix', 'doc-appendix'],
  glossary: ['glossary', 'doc-glossary'],
  bibliography: ['bibliography', 'doc-bibliography'],
  acknowledgements: ['acknowledgments', 'doc-acknowledgments'],
  'about-the-author': [],
  colophon: ['colophon', 'doc-colophon'],
  index: ['index', 'doc-index'],
  preamble: ['preamble'],
};

/** The class and the `epub:type` of each displayed page. The author's title page has the style of the generated one. */
const PAGES: Record<MatterPage, [name: string, type?: string]> = {
  'half-title': ['half-title', 'halftitlepage'],
  'title-page': ['title-page', 'titlepage'],
  frontispiece: ['frontispiece'],
  praise: ['praise-page'],
  'also-by': ['also-by', 'seriespage'],
};

export function sectionType(section: Section): string | undefined {
  return SEMANTICS[section.role][0];
}

/** `pageMarkers` are those of the printed pages that start with the section. */
export function sectionMarkup(section: Section, context: MarkupContext, pageMarkers: Id[] = []): string {
  if (isEndnotes(section)) return endnotesMarkup(section, context);
  if (section.volume && !section.page) {
    const own = {
      ...nodeAttributes(section, context, 'title-page', 'volume'),
      ...semantics(context, 'volume', 'doc-part'),
    };
    return container('section', { ...own, 'aria-label': section.volume.title }, [
      ...pageMarkers.map((id) => anchorMarkup(id, context)),
      ...titleLines(volumeFacts(section.volume, context.book), context),
    ]);
  }
  const [name, pageType] = section.page ? PAGES[section.page] : [section.role];
  const [type, role] = section.page ? [pageType] : SEMANTICS[section.role];
  const [first] = section.blocks;
  const isPicture = section.page && !section.showTitle && isPlate(first);
  const attributes = {
    ...nodeAttributes(
      section,
      context,
      isPicture ? 'picture-page' : name,
      section.form !== 'prose' && section.form,
      section.minor && 'minor',
    ),
    ...semantics(context, type, role),
    'aria-label': plainText(section.title).trim() || undefined,
  };
  const inside = inLanguageOf(section, context);
  return container('section', attributes, [
    ...pageMarkers.map((id) => anchorMarkup(id, context)),
    ...openerPictures(section, context),
    openerMarkup(section, inside),
    blocksMarkup(section.blocks, inside),
    notesMarkup(section.notes, inside),
  ]);
}

/** A Kindle cannot set text over a picture. */
function openerPictures(
  { background, openerImage }: Section,
  context: MarkupContext,
): (string | undefined)[] {
  const behind = context.profile === 'kindle' ? undefined : background;
  return [
    behind && element('div', { class: 'opener-background' }, imageMarkup(behind, context)),
    openerImage && element('div', { class: 'opener-image' }, ornamentImageMarkup(openerImage, context)),
  ];
}

function openerMarkup(section: Section, context: MarkupContext): string {
  const {
    title,
    number,
    opener,
    showTitle,
    blocks: [first],
  } = section;
  if (!showTitle || (title.length === 0 && !opener)) {
    // Links may lead into a heading that is not shown.
    const targets = allInlines(title).filter(({ kind }) => kind === 'anchor' || kind === 'note-reference');
    return inlinesMarkup(targets, context);
  }
  if (section.page) {
    const name = matterPageRoles(section.page).title === 'page-title' ? 'page-title' : undefined;
    return element(
      section.page === 'half-title' ? 'p' : 'h1',
      { class: name },
      inlinesMarkup(title, context),
    );
  }
  const role = openerRoles(section).title;
  const subtitled = first?.kind === 'paragraph' && first.role === 'chapter-subtitle';
  const own = {
    class: names((role === 'matter-title' || role === 'minor-title') && role, subtitled && 'subtitled'),
  };
  if (!opener)
    return element(
      'h1',
      own,
      titleMarkup(numberMarkup(number) + inlinesMarkup(title, context), role, context),
    );
  const rest = inlinesMarkup(opener.title, context);
  if (!plainText(opener.title).trim())
    return element('h1', own, textElement('span', { class: 'opener-number' }, opener.label) + rest);
  return element(
    'h1',
    own,
    textElement('span', { class: 'opener-label' }, opener.label) +
      textElement('span', { class: 'opener-separator' }, opener.separator || ' ') +
      element('span', { class: 'opener-title' }, rest),
  );
}

/** A title without a label needs an element of its own only for what the theme draws around it. */
export function titleMarkup(text: string, role: Role, { design }: MarkupContext): string {
  return isDecorated(design.styles[role]) ? element('span', { class: 'opener-title' }, text) : text;
}

function notesMarkup(notes: Note[], context: MarkupContext): string {
  if (notes.length === 0) return '';
  const attributes = {
    class: 'footnotes',
    ...semantics(context, 'footnotes'),
    'aria-label': context.words.notes,
  };
  const children = notes.map((note) => noteMarkup(note, context));
  return container('section', attributes, children);
}

function endnotesMarkup(section: EndnotesSection, context: MarkupContext): string {
  const attributes = {
    ...nodeAttributes(section, context, 'endnotes'),
    ...semantics(context, 'endnotes', 'doc-endnotes'),
    'aria-label': context.words.notes,
  };
  const groups = section.groups.map((group) => noteGroupMarkup(group, context));
  return container('section', attributes, [openerMarkup(section, context), ...groups]);
}

/** Notes keep the language and the direction of the section that they come from. */
function noteGroupMarkup({ number, title, notes }: NoteGroup, outer: MarkupContext): string {
  const { lang, direction } = (notes[0] && outer.places.get(notes[0].reference)) ?? {};
  const context = inLanguageOf({ lang, direction }, outer);
  const children = [
    title.length > 0 && element('h2', {}, numberMarkup(number) + inlinesMarkup(title, context)),
    ...notes.map((note) => noteMarkup(note, context, true)),
  ];
  return lang || direction
    ? container('div', nodeAttributes({ lang, direction }, outer), children)
    : lines(children);
}

/** A Kindle shows a note as a pop-up only when it begins with a link back to its reference. */
function noteMarkup({ id, label, reference, blocks }: Note, context: MarkupContext, atEnd = false): string {
  const back = {
    class: 'note-label',
    href: context.href(reference),
    role: 'doc-backlink',
    title: context.words.backToText,
  };
  const role = context.profile === 'kindle' ? undefined : 'doc-footnote';
  // Reading systems hide a footnote's `aside` until it is asked for, which would leave a page of endnotes empty.
  const meaning = atEnd ? semantics(context, 'endnote') : semantics(context, 'footnote', role);
  return container(atEnd ? 'div' : asideName(context), { id, class: 'footnote', ...meaning }, [
    markedBlocks(textElement('a', back, label), blocks, context),
  ]);
}
