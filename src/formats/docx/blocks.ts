import { indexLine } from '../../book/index-lines.js';
import { namesOwner } from '../../book/messages.js';
import type {
  Block,
  Caption,
  Code,
  Division,
  Equation,
  Id,
  Index,
  IndexEntry,
  Inline,
  Paragraph,
  ParagraphRole,
  Quotation,
  Verse,
} from '../../book/nodes.js';
import { isPlate } from '../../book/placements.js';
import { ommlOf } from './equations.js';
import { fieldMark, fieldStart, fieldXml, inlinesXml, languageOf, runXml, textXml } from './inlines.js';
import { listXml } from './lists.js';
import { panelsXml } from './panels.js';
import { drawingXml, sized } from './pictures.js';
import { DEEPEST_HEADING, styleId } from './style-names.js';
import type { Formatting } from './styles.js';
import { tableXml } from './tables.js';
import { bookmark, type DocxScope, leftOf, paragraph, styleForClass } from './writer.js';
import { tag } from './xml.js';

/** Paragraphs whose role was told by their italics. */
const TOLD_BY_ITALICS: (ParagraphRole | undefined)[] = ['dateline', 'stage-direction'];

export function blocksXml(blocks: readonly Block[], scope: DocxScope): string {
  let xml = '';
  for (const block of blocks) {
    const own = blockXml(
      block,
      block.lang || block.direction ? { ...scope, format: { ...scope.format, ...languageOf(block) } } : scope,
    );
    // Two tables with nothing between them are one to Word.
    xml += own.startsWith('<w:tbl>') && xml.endsWith('</w:tbl>') ? `<w:p/>${own}` : own;
  }
  return xml;
}

/** A paragraph of inlines. */
export function line(
  style: string,
  inlines: readonly Inline[],
  scope: DocxScope,
  own?: Formatting,
  id?: Id,
): string {
  return paragraph(style, bookmark(id, inlinesXml(inlines, style, scope), scope.writer), scope, own);
}

/** The scope of the blocks inside something whose plain paragraphs have `style`. */
export function inside(style: string, scope: DocxScope): DocxScope {
  const left = scope.left + (scope.writer.layout.styles.get(style)?.left ?? 0);
  return { ...scope, style, left, nested: scope.nested || scope.left > 0 };
}

function blockXml(block: Block, scope: DocxScope): string {
  const { writer, pending } = scope;
  const marksItself = block.kind === 'heading' || ('caption' in block && block.caption);
  if (block.id && !marksItself) pending.content += bookmark(block.id, '', writer);
  switch (block.kind) {
    case 'paragraph':
      return paragraphXml(block, scope);
    case 'heading': {
      const number: Inline[] = block.number ? [{ kind: 'text', text: `${block.number} ` }] : [];
      return line(
        `Heading${Math.min(DEEPEST_HEADING, block.level + scope.headingShift)}`,
        [...number, ...block.inlines],
        scope,
        {},
        block.id,
      );
    }
    case 'quotation':
      return quotationXml(block, scope);
    case 'list':
      return listXml(block, scope);
    case 'definitions':
      return block.items
        .map(
          ({ terms, descriptions }) =>
            terms.map((term) => line('DefinitionTerm', term, scope)).join('') +
            blocksXml(descriptions.flat(), inside('Definition', scope)),
        )
        .join('');
    case 'code':
      return captionXml('ListingCaption', block, scope) + codeXml(block, scope);
    case 'table':
      return captionXml('TableCaption', block, scope) + tableXml(block, scope);
    case 'figure':
      if (isPlate(block)) pending.format.newPage = true;
      return (
        paragraph(
          'Figure',
          runXml(drawingXml(sized(block), scope)),
          scope,
          block.caption && { keepWithNext: true },
        ) + captionXml('Caption', block, scope)
      );
    case 'equation':
      return equationXml(block, scope);
    case 'verse':
      return verseXml(block, scope);
    case 'callout': {
      const style = styleId(block.tone);
      return line(`${style}Title`, block.title, scope) + blocksXml(block.blocks, inside(style, scope));
    }
    case 'division':
      return block.panels
        ? panelsXml(block, scope) + captionXml('Caption', block, scope)
        : divisionXml(block, scope);
    case 'scene-break':
      return paragraph(
        'SceneBreak',
        block.image && writer.layout.decorated
          ? runXml(drawingXml(block.image, scope))
          : textXml(writer.layout.sceneBreak),
        scope,
      );
    case 'page-break':
      pending.format.newPage = true;
      return '';
    case 'index':
      return indexXml(block, scope);
  }
}

/** A role that has no style is set as the text around it is. */
function paragraphXml({ inlines, role, classes, align, unindented }: Paragraph, scope: DocxScope): string {
  const { writer } = scope;
  const ofRole =
    role && (!scope.style || role === 'signature') && writer.layout.styles.has(styleId(role))
      ? styleId(role)
      : undefined;
  const ofClass = classes?.[0] && styleForClass(classes[0], 'paragraph', writer);
  const style = ofClass || ofRole || scope.style || (unindented ? 'FirstParagraph' : 'BodyText');
  const content = inlinesXml(inlines, style, scope, style === ofRole && TOLD_BY_ITALICS.includes(role));
  const isAligned = (align ?? scope.format.align) !== undefined && !scope.pending.format.list;
  return paragraph(style, content, scope, {
    ...(align && { align }),
    ...(isAligned && !scope.style && { firstLine: 0 }),
  });
}

function quotationXml({ epigraph, blocks, attribution }: Quotation, outer: DocxScope): string {
  const style = epigraph ? 'Epigraph' : 'Quote';
  const scope = inside(style, outer);
  if (!attribution) return blocksXml(blocks, scope);
  // The space below the quotation goes below its source.
  const { right, after } = outer.writer.layout.styles.get(style) ?? {};
  const closing = blocks.at(-1);
  const text = blocksXml(blocks.slice(0, -1), scope);
  if (closing?.kind === 'paragraph') Object.assign(scope.pending.format, { after: 0, keepWithNext: true });
  return (
    text + blocksXml(blocks.slice(-1), scope) + line('Attribution', attribution, scope, { right, after })
  );
}

function divisionXml({ classes, role, align, blocks }: Division, outer: DocxScope): string {
  const { writer } = outer;
  const ofRole = role && writer.layout.styles.has(styleId(role)) ? styleId(role) : undefined;
  if (role === 'messages') {
    const sided = blocks.map((block, index) =>
      namesOwner(blocks, index) ? { ...block, align: 'end' as const } : block,
    );
    return blocksXml(sided, outer);
  }
  const style = ofRole ?? (classes?.[0] && styleForClass(classes[0], 'paragraph', writer));
  const scope = style ? inside(style, outer) : outer;
  return blocksXml(blocks, align ? { ...scope, format: { ...scope.format, align } } : scope);
}

/** A number that counts through the book is a field, so that Word counts on when an editor adds a figure. */
function captionXml(
  style: string,
  { caption, id }: { caption?: Caption; id?: Id },
  scope: DocxScope,
): string {
  if (!caption) return '';
  const { label, inlines } = caption;
  const run = { style: 'CaptionLabel' };
  const [, word, number] = /^(\p{L}+) (\d+)$/u.exec(label ?? '') ?? [];
  const shown = number
    ? textXml(`${word} `, run) + fieldXml(`SEQ ${word} \\* ARABIC`, textXml(number, run))
    : textXml(label ?? '', run);
  const separator = label && inlines.length > 0 ? textXml('. ') : '';
  return paragraph(
    style,
    bookmark(id, shown, scope.writer) + separator + inlinesXml(inlines, style, scope),
    scope,
  );
}

/** One paragraph, so that a listing's background is not cut between its lines. */
function codeXml({ lines }: Code, scope: DocxScope): string {
  const { styles } = scope.writer.layout;
  const tokens = lines.map((own) =>
    own
      .map(({ text, role }) =>
        textXml(text, role && styles.has(styleId(`code-${role}`)) ? { style: styleId(`code-${role}`) } : {}),
      )
      .join(''),
  );
  const isReversed = scope.format.rightToLeft ?? scope.writer.book.metadata.direction === 'rtl';
  return paragraph('SourceCode', tokens.join(runXml('<w:br/>')), scope, {
    align: undefined,
    ...(isReversed && { rightToLeft: false }),
  });
}

/** Word displays only a formula that is alone in its paragraph, so one with a number is centred by a tab stop. */
function equationXml({ mathml, number }: Equation, scope: DocxScope): string {
  if (!number) return paragraph('Equation', tag('m:oMathPara', {}, ommlOf(mathml)), scope);
  const tabs: Formatting['tabs'] = [
    { at: (leftOf('Equation', scope) + scope.width) / 2, align: 'center' },
    { at: scope.width, align: 'right' },
  ];
  return paragraph('Equation', `${textXml('\t')}${ommlOf(mathml)}${textXml(`\t(${number})`)}`, scope, {
    tabs,
    align: 'start',
  });
}

/** Each line is a paragraph. The first of a later stanza is not closed up to the line before. */
function verseXml({ lines, role }: Verse, scope: DocxScope): string {
  const style = styleId(role ?? 'verse');
  const { text, styles } = scope.writer.layout;
  const gap = styles.get('Verse')?.leading ?? 2 * (text.size ?? 12);
  return lines
    .map(({ indent, inlines }, index) => {
      if (inlines.length === 0) return '';
      const opensStanza = lines[index - 1]?.inlines.length === 0;
      const own = opensStanza
        ? { closesUp: false, before: gap, after: index + 1 < lines.length ? 0 : undefined }
        : {};
      return paragraph(style, textXml(' '.repeat(indent)) + inlinesXml(inlines, style, scope), scope, own);
    })
    .join('');
}

/** The terms without their pages, which Word fills in when the field is updated. */
function indexXml({ groups }: Index, scope: DocxScope): string {
  const entryXml = (entry: IndexEntry, level: number): string =>
    line(`Index${level}`, indexLine(entry, []), scope) +
    entry.subentries.map((one) => entryXml(one, Math.min(3, level + 1))).join('');
  scope.pending.content += fieldStart('INDEX \\h "A"') + fieldMark('separate');
  const shown = groups.map(
    ({ letter, entries }) =>
      paragraph('IndexHeading', textXml(letter), scope) + entries.map((one) => entryXml(one, 1)).join(''),
  );
  return shown.join('') + paragraph('Index1', fieldMark('end'), scope);
}
