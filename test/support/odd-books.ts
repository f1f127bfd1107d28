// Books in which any node may stand inside any other, and anything may be empty.
import fc from 'fast-check';
import { allBlocks, sectionBlocks, sectionInlines } from '../../src/book/walk.js';

const at = { file: 'book.md', line: 1 };
const some = (item, maxLength = 3, minLength = 0) => fc.array(item, { minLength, maxLength });
const maybe = (item) => fc.option(item, { nil: undefined, freq: 2 });
const oneOf = (...values) => fc.constantFrom(...values);
const node = (kind, fields = {}) => fc.record(fields).map((made) => ({ kind, at, ...made }));

const STYLES = 'emphasis strong strike underline superscript subscript small-caps highlight keyboard'.split(
  ' ',
);
const text = oneOf('Word', ' two words ', ' ', '\n', '😀é', '\u200b', '\u00a0', 'שלום', 'Long '.repeat(40));
const align = oneOf('start', 'center', 'end');
const extent = maybe(fc.record({ value: oneOf(1, 50, 900), unit: oneOf('%', 'pt', 'em') }));
const image = node('image', { asset: oneOf('image'), alt: oneOf('', 'alt'), width: extent, height: extent });
const formula = { tex: oneOf('x'), mathml: oneOf('<math/>') };
const attributes = { lang: maybe(oneOf('fr')), direction: maybe(oneOf('ltr', 'rtl')) };

const leaf = fc.oneof(
  { weight: 4, arbitrary: node('text', { text }) },
  node('line-break'),
  node('inline-code', { text }),
  node('inline-math', formula),
  node('anchor'),
  image,
);
const styled = (child) =>
  fc.oneof(
    { weight: 3, arbitrary: child },
    node('styled', { style: oneOf(...STYLES), children: some(child) }),
    node('span', { ...attributes, children: some(child) }),
  );
const inlines = some(
  styled(
    fc.oneof(
      styled(leaf),
      node('link', { children: some(styled(leaf)) }),
      node('page-reference', { fallback: oneOf('here') }),
    ),
  ),
);
const caption = maybe(fc.record({ label: maybe(oneOf('Label 1')), inlines }));

function blocks(depth) {
  const flat = [
    node('paragraph', { inlines, align: maybe(align), ...attributes }),
    node('heading', { inlines, level: oneOf(2, 3, 6), number: maybe(oneOf('1.1')), listed: fc.boolean() }),
    node('code', {
      lines: some(some(fc.record({ text: oneOf('a', '\t', '\x07'), role: maybe(oneOf('keyword')) }))),
      caption,
    }),
    node('figure', { image, caption }),
    node('equation', { ...formula, number: maybe(oneOf('1')) }),
    node('verse', { lines: some(fc.record({ indent: oneOf(0, 4), inlines })) }),
    node('scene-break'),
    node('page-break'),
  ];
  if (depth === 0) return some(fc.oneof(...flat));
  const inner = blocks(depth - 1);
  const rows = some(some(fc.record({ blocks: inner, header: fc.boolean() }), 2, 2), 2);
  const ordered = maybe(fc.record({ start: oneOf(0, 1, 7), numbering: oneOf('decimal', 'upper-roman') }));
  return some(
    fc.oneof(
      ...flat,
      node('quotation', { blocks: inner, epigraph: fc.boolean(), attribution: maybe(inlines) }),
      node('list', {
        ordered,
        tight: fc.boolean(),
        items: some(fc.record({ blocks: inner, checked: maybe(fc.boolean()) })),
      }),
      node('definitions', {
        items: some(fc.record({ terms: some(inlines, 2, 1), descriptions: some(inner, 2, 1) })),
      }),
      node('table', { columns: some(align, 2, 2), head: rows, body: rows, caption }),
      node('callout', { tone: oneOf('note'), title: inlines, blocks: inner }),
      node('division', { blocks: inner, align: maybe(align), ...attributes }),
    ),
  );
}

const section = node('section', {
  matter: oneOf('front', 'body'),
  role: oneOf('chapter', 'part', 'dedication', 'copyright'),
  depth: oneOf(0, 1),
  title: inlines,
  showTitle: fc.boolean(),
  listed: fc.boolean(),
  blocks: blocks(2),
  notes: some(node('note', { blocks: blocks(1) }), 2),
});

/** Gives ids to everything that may have one, aims the links at them, and refers to each note. */
function resolved(drafts) {
  const sections = structuredClone(drafts);
  const inlineNodes = sections.flatMap(sectionInlines);
  const notes = sections.flatMap((made) => made.notes);
  const targets = [
    ...sections,
    ...notes,
    ...sections.flatMap(sectionBlocks),
    ...inlineNodes.filter(({ kind }) => kind === 'anchor'),
  ];
  for (const [index, target] of targets.entries()) target.id = `id${index}`;
  for (const [index, inline] of inlineNodes.entries()) {
    const { id } = targets[(index * 7) % targets.length];
    if (inline.kind === 'link') inline.target = index % 4 === 0 ? { url: 'https://example.com/' } : { id };
    if (inline.kind === 'page-reference') inline.target = id;
  }
  for (const made of sections) {
    for (const [index, note] of made.notes.entries()) {
      Object.assign(note, { label: String(index + 1), reference: `to-${note.id}` });
      const home = allBlocks(made.blocks).find((block) => block.inlines)?.inlines ?? made.title;
      home.push({ kind: 'note-reference', id: note.reference, note: note.id, label: note.label });
    }
  }
  return {
    metadata: { title: 'Odd', authors: [], lang: 'en', direction: 'ltr', identifier: 'odd', subjects: [] },
    sections,
    images: { image: { width: 40, height: 30 } },
  };
}

export const oddBooks = some(section, 4, 1).map(resolved);
