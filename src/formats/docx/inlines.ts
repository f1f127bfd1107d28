import type { Attributes, Inline, InlineStyle, Link, NoteReference } from '../../book/nodes.js';
import { escapeXml } from '../../book/xml.js';
import { withoutForbidden } from '../../manuscript/text/characters.js';
import { blocksXml } from './blocks.js';
import { ommlOf } from './equations.js';
import { drawingXml } from './pictures.js';
import { BASE_STYLE, type Formatting, runProperties } from './styles.js';
import { bookmark, type DocxScope, namedBookmark, paragraph, styleForClass } from './writer.js';
import { group, property, tag } from './xml.js';

/** What a run states for itself. */
export interface Run extends Formatting {
  style?: string;
}

const STYLES: Record<Exclude<InlineStyle, 'emphasis'>, Run> = {
  strong: { bold: true },
  strike: { strike: true },
  underline: { underline: true },
  superscript: { position: 'superscript' },
  subscript: { position: 'subscript' },
  'small-caps': { smallCaps: true },
  highlight: { highlight: true },
  keyboard: { style: 'Keyboard' },
};

export function runXml(content: string, run: Run = {}): string {
  const properties =
    Object.keys(run).length > 0 ? group('w:rPr', property('w:rStyle', run.style), runProperties(run)) : '';
  return `<w:r>${properties}${content}</w:r>`;
}

const RIGHT_TO_LEFT_LETTER = /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/;
const LATIN_WORDS = /([A-Za-z\xC0-\u024F](?:[^\u0590-\u08FF\uFB1D-\uFEFC]*[A-Za-z\xC0-\u024F])?)/;

export function textXml(text: string, run: Run = {}): string {
  // Word would put the words of a run that is marked right-to-left in that order, whatever their script.
  const parts = run.rightToLeft || RIGHT_TO_LEFT_LETTER.test(text) ? text.split(LATIN_WORDS) : [text];
  return parts
    .map((part, index) => {
      const rightToLeft = index % 2 === 0 && (run.rightToLeft || RIGHT_TO_LEFT_LETTER.test(part));
      // A setting's text, unlike the Book's, may hold what XML cannot.
      const shown = escapeXml(withoutForbidden(part))
        .replaceAll('\n', ' ')
        .replaceAll('\t', '</w:t><w:tab/><w:t xml:space="preserve">');
      return (
        part &&
        runXml(
          `<w:t xml:space="preserve">${shown}</w:t>`,
          rightToLeft || run.rightToLeft ? { ...run, rightToLeft } : run,
        )
      );
    })
    .join('');
}

export const fieldMark = (type: 'begin' | 'separate' | 'end') =>
  runXml(tag('w:fldChar', { 'w:fldCharType': type }));

export function fieldStart(instruction: string): string {
  return (
    fieldMark('begin') +
    runXml(tag('w:instrText', { 'xml:space': 'preserve' }, escapeXml(` ${instruction} `)))
  );
}

/** A field, with the runs that it shows until Word works it out. */
export function fieldXml(instruction: string, shown?: string): string {
  return (
    fieldStart(instruction) + (shown === undefined ? '' : fieldMark('separate') + shown) + fieldMark('end')
  );
}

export function languageOf({ lang, direction }: Attributes): DocxScope['format'] {
  return { ...(lang && { lang }), ...(direction && { rightToLeft: direction === 'rtl' }) };
}

/** The runs of a paragraph of `style`. Emphasis amid italics is upright, unless the italics are that emphasis. */
export function inlinesXml(
  inlines: readonly Inline[],
  style: string,
  scope: DocxScope,
  emphasisIsStyle = false,
): string {
  const { layout, book } = scope.writer;
  const { lang, rightToLeft = book.metadata.direction === 'rtl' } = scope.format;
  const isSlanted = !emphasisIsStyle && layout.styles.get(style)?.italic === true;
  return runs(inlines, { ...(lang && { lang }), ...(rightToLeft && { rightToLeft }) }, isSlanted, scope);
}

function runs(inlines: readonly Inline[], run: Run, isSlanted: boolean, scope: DocxScope): string {
  let xml = '';
  for (const inline of inlines) xml += inlineXml(inline, run, isSlanted, scope);
  return xml;
}

function inlineXml(inline: Inline, run: Run, isSlanted: boolean, scope: DocxScope): string {
  const { writer } = scope;
  switch (inline.kind) {
    case 'text':
      return textXml(inline.text, run);
    case 'line-break':
      return runXml('<w:br/>');
    case 'styled':
      return inline.style === 'emphasis'
        ? runs(inline.children, { ...run, italic: !isSlanted }, !isSlanted, scope)
        : runs(inline.children, { ...run, ...STYLES[inline.style] }, isSlanted, scope);
    case 'inline-code':
      return textXml(inline.text, { ...run, style: 'InlineCode', rightToLeft: undefined });
    case 'span': {
      if (inline.ruby) return rubyXml(runs(inline.children, run, isSlanted, scope), inline.ruby, run, scope);
      const [className] = inline.classes ?? [];
      const style = className && styleForClass(className, 'character', writer);
      return runs(
        inline.children,
        { ...run, ...(style && { style }), ...languageOf(inline) },
        isSlanted,
        scope,
      );
    }
    case 'link':
      return linkXml(inline, runs(inline.children, { style: 'Hyperlink', ...run }, isSlanted, scope), scope);
    case 'image':
      return runXml(drawingXml(inline, scope));
    case 'inline-math':
      return ommlOf(inline.mathml);
    case 'note-reference':
      return noteXml(inline, scope);
    case 'page-reference':
      return fieldXml(`PAGEREF ${writer.bookmarks.get(inline.target)} \\h`, textXml(inline.fallback, run));
    case 'anchor': {
      const mark = writer.indexMarks.get(inline.id);
      return bookmark(inline.id, mark ? fieldXml(mark) : '', writer);
    }
  }
}

/** Word wants the sizes of ruby stated, in half points. They follow the body text's. */
function rubyXml(base: string, reading: string, run: Run, { writer }: DocxScope): string {
  const size = Math.round(writer.layout.styles.get(BASE_STYLE)?.size ?? 12);
  const properties = group(
    'w:rubyPr',
    property('w:rubyAlign', 'distributeSpace'),
    property('w:hps', size),
    property('w:hpsRaise', 2 * size - 2),
    property('w:hpsBaseText', 2 * size),
    property('w:lid', run.lang ?? writer.book.metadata.lang),
  );
  const above = group('w:rt', textXml(reading, { ...run, size: size / 2 }));
  return runXml(group('w:ruby', properties, above, group('w:rubyBase', base)), run);
}

function linkXml({ target, title }: Link, content: string, { writer, part }: DocxScope): string {
  const place =
    'url' in target
      ? { 'r:id': writer.relationships[part].idOf('hyperlink', target.url) }
      : { 'w:anchor': writer.bookmarks.get(target.id) };
  return tag('w:hyperlink', { ...place, 'w:tooltip': title }, content);
}

/** A note is written at its first mark. A later mark is a cross reference to that one. */
function noteXml({ note: id }: NoteReference, { writer }: DocxScope): string {
  const mark = { style: 'FootnoteReference' };
  const known = writer.noteNumbers.get(id);
  if (known) return fieldXml(`NOTEREF _RefNote${known} \\f \\h`, textXml(String(known), mark));
  const number = writer.noteNumbers.size + 1;
  writer.noteNumbers.set(id, number);
  const pending = {
    content: bookmark(id, runXml('<w:footnoteRef/>', mark), writer) + textXml(' '),
    format: {},
  };
  const scope: DocxScope = {
    writer,
    part: 'footnotes',
    pending,
    style: 'FootnoteText',
    left: 0,
    width: writer.measure,
    listLevel: 0,
    headingShift: 0,
    format: {},
  };
  const blocks = writer.notes.get(id)?.blocks ?? [];
  const opening = blocks[0]?.kind === 'paragraph' ? '' : paragraph('FootnoteText', '', scope);
  const closing = blocks.at(-1)?.kind === 'table' ? '<w:p/>' : '';
  writer.footnotes.push(tag('w:footnote', { 'w:id': number }, opening + blocksXml(blocks, scope) + closing));
  return namedBookmark(
    `_RefNote${number}`,
    runXml(tag('w:footnoteReference', { 'w:id': number }), mark),
    writer,
  );
}
