import type { List } from '../../book/nodes.js';
import { blocksXml } from './blocks.js';
import { paragraphProperties } from './styles.js';
import { type DocxScope, type ListKind, paragraph, type Writer } from './writer.js';
import { group, property, tag, xmlPart } from './xml.js';

/** Word's name for each kind of number, or else the bullets by level. */
const MARKERS: Record<ListKind, { format: string; signs?: string }> = {
  bullet: { format: 'bullet', signs: '•◦▪' },
  unchecked: { format: 'bullet', signs: '☐' },
  checked: { format: 'bullet', signs: '☒' },
  decimal: { format: 'decimal' },
  'lower-alpha': { format: 'lowerLetter' },
  'upper-alpha': { format: 'upperLetter' },
  'lower-roman': { format: 'lowerRoman' },
  'upper-roman': { format: 'upperRoman' },
};

const LEVELS = 9;
/** In points. */
const STEP = 22;

export function listXml({ ordered, tight, items }: List, outer: DocxScope): string {
  const { lists } = outer.writer;
  const level = Math.min(outer.listLevel, LEVELS - 1);
  const ids = new Map<ListKind, number>();
  const isOwn = outer.style === undefined || outer.style === 'ListContinue';
  const scope = {
    ...outer,
    style: isOwn ? 'ListContinue' : outer.style,
    left: outer.left + STEP,
    nested: true,
    listLevel: level + 1,
  };
  return items
    .map(({ blocks, checked }) => {
      const kind =
        checked === undefined ? (ordered?.numbering ?? 'bullet') : checked ? 'checked' : 'unchecked';
      const id = ids.get(kind) ?? lists.push({ kind, level, start: ordered?.start ?? 1 });
      ids.set(kind, id);
      Object.assign(scope.pending.format, { list: { id, level }, firstLine: -STEP, closesUp: tight });
      // Only a paragraph of text carries the marker, so another block gets an empty one before it.
      const first = { ...scope, style: isOwn ? 'ListParagraph' : scope.style };
      const [opening, ...rest] = blocks;
      if (opening?.kind !== 'paragraph')
        return paragraph(first.style ?? '', '', first) + blocksXml(blocks, scope);
      return blocksXml([{ ...opening, role: undefined, classes: undefined }], first) + blocksXml(rest, scope);
    })
    .join('');
}

/** One definition for each kind of marker, and one list of it for each of the book's, which starts its own count. */
export function numberingPart({ lists }: Writer): string {
  const kinds = [...new Set(lists.map(({ kind }) => kind))];
  const definitions = kinds.map((kind, id) => {
    const { format, signs } = MARKERS[kind];
    const levels = Array.from({ length: LEVELS }, (_, level) => {
      const content = [
        property('w:start', 1),
        property('w:numFmt', format),
        property('w:lvlText', signs?.charAt(level % signs.length) ?? `%${level + 1}.`),
        property('w:lvlJc', 'left'),
        group('w:pPr', paragraphProperties({ left: STEP * (level + 1), firstLine: -STEP })),
      ];
      return tag('w:lvl', { 'w:ilvl': level }, content.join(''));
    });
    return tag(
      'w:abstractNum',
      { 'w:abstractNumId': id },
      property('w:multiLevelType', 'multilevel') + levels.join(''),
    );
  });
  const instances = lists.map(({ kind, level, start }, index) => {
    const restart = tag('w:lvlOverride', { 'w:ilvl': level }, property('w:startOverride', start));
    return tag('w:num', { 'w:numId': index + 1 }, property('w:abstractNumId', kinds.indexOf(kind)) + restart);
  });
  return xmlPart('w:numbering', definitions.join('') + instances.join(''));
}
