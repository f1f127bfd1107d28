import { allInlines, inlineRuns, sectionBlocks, sectionInlines } from '../../src/book/walk.js';
import { composeBook } from '../../src/manuscript/compose.js';

/**
 * Composes Markdown, or a map of files, without touching the disk. Every image is found, but for one whose address
 * starts with `https:`. A file may be `{ text, title, depth, matter }`, and a part `{ kind: 'part', title }`.
 */
export async function compose(manuscript, settings = {}) {
  const files = typeof manuscript === 'string' ? { 'a.md': manuscript } : manuscript;
  const entries = Object.entries(files).map(([file, entry]) => ({
    kind: 'document',
    path: `/book/${file}`,
    depth: 0,
    at: { file, line: 1 },
    origin: (line) => ({ file, line: line + 1 }),
    ...(typeof entry === 'string' ? { text: entry } : entry),
  }));
  const diagnostics = [];
  const composed = await composeBook({
    entries,
    layout: typeof manuscript === 'string' ? 'single' : 'files',
    dialect: 'markdown',
    lang: 'en',
    numberSections: false,
    smartPunctuation: true,
    image: async (name) =>
      name.startsWith('https:') ? undefined : { asset: name, name, format: 'png', width: 10, height: 10 },
    diagram: async () => undefined,
    placeholder: async () => undefined,
    report: (one) => diagnostics.push(one),
    ...settings,
  });
  const warnings = diagnostics.map(({ code, file, line }) => `${code} ${file}:${line}`);
  return { ...composed, diagnostics, warnings, blocks: composed.sections.flatMap(({ blocks }) => blocks) };
}

const UNREMARKABLE = ['kind', 'at', 'mathml', 'style'];

/** Nodes in one line, such as `paragraph(a emphasis(b))`. */
export function sketch(node) {
  if (Array.isArray(node))
    return node.map((one) => (Array.isArray(one) ? `[${sketch(one)}]` : sketch(one))).join('');
  if (typeof node !== 'object') return String(node);
  if (node.kind === 'text') return node.text;
  const parts = Object.entries(node)
    .filter(([key, value]) => !UNREMARKABLE.includes(key) && value !== undefined)
    .map(([key, value]) => {
      if (['children', 'inlines', 'blocks', 'text', 'items'].includes(key)) return sketch(value);
      return value === true
        ? key
        : `${key}=${key === 'classes' || key === 'columns' ? value : sketch(value)}`;
    });
  return `${node.style ?? node.kind ?? ''}(${parts.join(' ')})`;
}

const FORBIDDEN = /[^\t\n\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/u;

function tableFaults({ columns, head, body }) {
  return [head, body].flatMap((rows) => {
    const widths = rows.map(() => 0);
    for (const [index, row] of rows.entries()) {
      for (const { columnSpan = 1, rowSpan = 1 } of row) {
        for (let below = 0; below < rowSpan; below++) widths[index + below] += columnSpan;
      }
    }
    return widths.every((width) => width === columns.length) ? [] : ['a ragged table'];
  });
}

function strings(value) {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(strings) : [];
}

/** What is wrong with a composed book, by the invariants that `src/book` states. */
export function brokenInvariants({ sections, images }) {
  const faults = sections.length > 0 ? [] : ['no section'];
  const expect = (holds, fault) => holds || faults.push(fault);
  const ids = sections.flatMap((section) =>
    [section, ...section.notes, ...sectionBlocks(section), ...sectionInlines(section)].flatMap(
      ({ id }) => id ?? [],
    ),
  );
  const known = new Set(ids);
  expect(known.size === ids.length, 'an id stands twice');
  for (const id of ids) expect(/^[a-z][\w-]*$/.test(id), `the id ${id}`);
  expect(!strings(sections).some((text) => FORBIDDEN.test(text)), 'a character that XML forbids');
  expect(
    /^f*o*a*$/.test(sections.map(({ matter }) => ({ front: 'f', body: 'o', back: 'a' })[matter]).join('')),
    'matter out of order',
  );
  const checkEntry = ({ marks, subentries }) => {
    for (const mark of marks) expect(known.has(mark), `the index mark ${mark}`);
    subentries.forEach(checkEntry);
  };
  for (const section of sections) {
    const inlines = sectionInlines(section);
    const references = inlines.filter(({ kind }) => kind === 'note-reference');
    for (const { note } of references)
      expect(
        section.notes.some(({ id }) => id === note),
        'a note of another section',
      );
    for (const [index, note] of section.notes.entries()) {
      expect(
        references.some(({ id }) => id === note.reference),
        'a note without a reference',
      );
      expect(note.label === String(index + 1), 'notes out of order');
      expect(
        !allInlines(inlineRuns(note.blocks).flat()).some(({ kind }) => kind === 'note-reference'),
        'a note in a note',
      );
    }
    for (const inline of inlines) {
      if (inline.kind === 'text')
        expect(inline.text !== '' && !/\t/.test(inline.text), `the text ${JSON.stringify(inline.text)}`);
      if (inline.kind === 'image') expect(inline.asset in images, 'an unlisted image');
      if (inline.kind === 'page-reference') expect(known.has(inline.target), `the page of ${inline.target}`);
      if (inline.kind !== 'link') continue;
      const { id, url } = inline.target;
      expect(
        url ? /^(?!javascript|data|file)[a-z]+:[!-~]+$/.test(url) : known.has(id),
        `the link to ${url ?? id}`,
      );
      expect(
        !allInlines(inline.children).some(({ kind }) =>
          ['link', 'note-reference', 'page-reference'].includes(kind),
        ),
        'a link in a link',
      );
    }
    for (const block of sectionBlocks(section)) {
      expect(block.at.line >= 1, 'a block without a line');
      if (block.kind === 'table') faults.push(...tableFaults(block));
      if (block.kind === 'heading') expect(block.level >= 2 && block.level <= 6, 'a heading level');
      if (block.kind === 'definitions')
        expect(
          block.items.every((item) => item.terms.length && item.descriptions.length),
          'half a definition',
        );
      if (block.kind === 'index') block.groups.flatMap(({ entries }) => entries).forEach(checkEntry);
      if (block.caption) expect(block.caption.label || block.caption.inlines.length > 0, 'an empty caption');
    }
  }
  return faults;
}
