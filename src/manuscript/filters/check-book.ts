import { parseXml } from '@rgrove/parse-xml';
import type * as z from 'zod/mini';
import type { Book, Section } from '../../book/book.js';
import type { Block, Inline, Table } from '../../book/nodes.js';
import { readAddress } from '../nodes/urls.js';
import { openerOf } from '../structure/labels.js';
import { bookSchema } from './book-schema.js';

const ASSET_ID = /\b[\da-f]{64}\b/g;

/**
 * The Book that a filter returned, or what is wrong with it. A filter cannot add a picture, so the Book keeps those
 * of `given` that it still names.
 */
export function checkedBook(value: unknown, given: Book): Book | string {
  const { images } = given;
  const [issue] = bookSchema.safeParse(value).error?.issues ?? [];
  if (issue) return `${pathText(issue.path)} must be ${expectation(issue)}`;
  const book = value as Book;
  const ids = new Set<string>();
  const targets: string[] = [];
  const assets = book.metadata.cover ? [book.metadata.cover] : [];
  for (const section of book.sections) {
    const notes = new Set(section.notes.map(({ id }) => id));
    const referred = new Set<string>();
    for (const node of nodesIn([section, ...section.notes])) {
      if ('id' in node && node.id) {
        if (ids.has(node.id)) return `the id "${node.id}" is used twice`;
        ids.add(node.id);
      }
      const fault = faultOf(node, notes);
      if (fault) return fault;
      if (node.kind === 'note-reference') referred.add(node.id);
      else if (node.kind === 'image') assets.push(node.asset);
      else if (node.kind === 'page-reference') targets.push(node.target);
      else if (node.kind === 'link' && 'id' in node.target) targets.push(node.target.id);
      else if (node.kind === 'index') targets.push(...node.groups.flatMap(({ entries }) => marksOf(entries)));
    }
    const orphan = section.notes.find(({ reference }) => !referred.has(reference));
    if (orphan) return `nothing in its section refers to the note "${orphan.id}"`;
  }
  const dead = targets.find((id) => !ids.has(id));
  if (dead) return `a link leads to "${dead}", and nothing has that id`;
  const unknown = assets.find((asset) => !Object.hasOwn(images, asset));
  if (unknown) return `the image "${unknown}" is not one of the book's`;
  const named = new Set(JSON.stringify({ ...book, images: undefined }).match(ASSET_ID));
  // A generated page stands before a section, which the filter may have taken out.
  const isPlaced = book.generatedPages?.every?.((page) => !page?.before || ids.has(page.before));
  return {
    ...book,
    sections: withFreshOpeners(book.sections, given.sections),
    images: Object.fromEntries(Object.entries(images).filter(([asset]) => named.has(asset))),
    generatedPages: isPlaced ? book.generatedPages : undefined,
  };
}

/** An opener repeats its section's title, so it follows a title that the filter has changed without it. */
function withFreshOpeners(sections: Section[], given: Section[]): Section[] {
  const before = new Map(given.map((section) => [section.id, section]));
  const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
  return sections.map((section) => {
    const { id, title, opener } = section;
    const old = before.get(id);
    if (!old || !opener || isSame(title, old.title) || !isSame(opener, old.opener)) return section;
    return { ...section, opener: isSame(opener.title, old.title) ? { ...opener, title } : openerOf(title) };
  });
}

type Node = Block | Inline | { kind?: undefined; id: string };

/** The sections and notes that are given, and all in them that has a kind or an id. An opener repeats its section's title. */
function nodesIn(roots: Node[]): Node[] {
  const found = [...roots];
  const visit = (value: object) => {
    for (const [key, inner] of Object.entries(value)) {
      if (typeof inner !== 'object' || inner === null || key === 'opener' || key === 'notes') continue;
      if ('kind' in inner || ('id' in inner && key !== 'target')) found.push(inner);
      visit(inner);
    }
  };
  roots.forEach(visit);
  return found;
}

function faultOf(node: Node, notes: Set<string>): string | undefined {
  if (node.kind === 'note-reference' && !notes.has(node.note))
    return `the note "${node.note}" is not in its section`;
  if (node.kind === 'link' && 'url' in node.target && readAddress(node.target.url).kind !== 'url')
    return `"${node.target.url}" is not a whole address of a safe kind`;
  if (node.kind === 'table' && !isRectangular(node))
    return `a row of the table at ${node.at.file}:${node.at.line} is not as wide as its columns`;
  if ((node.kind === 'equation' || node.kind === 'inline-math') && !isMathml(node.mathml))
    return `the MathML of "${node.tex}" is not one well-formed <math> element`;
  return undefined;
}

function isRectangular({ columns, head, body }: Table): boolean {
  return [head, body].every((rows) => {
    const widths = rows.map(() => 0);
    for (const [index, row] of rows.entries())
      for (const { columnSpan = 1, rowSpan = 1 } of row)
        for (let line = index; line < Math.min(index + rowSpan, rows.length + 1); line++)
          widths[line] = (widths[line] ?? 0) + columnSpan;
    return widths.length === rows.length && widths.every((width) => width === columns.length);
  });
}

function isMathml(markup: string): boolean {
  try {
    return parseXml(markup).root?.name === 'math';
  } catch {
    return false;
  }
}

interface Marked {
  marks: string[];
  subentries: Marked[];
}

function marksOf(entries: Marked[]): string[] {
  return entries.flatMap(({ marks, subentries }) => [...marks, ...marksOf(subentries)]);
}

function pathText(path: PropertyKey[]): string {
  return `book${path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('')}`;
}

function expectation(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return `${/^[aeiou]/.test(issue.expected) ? 'an' : 'a'} ${issue.expected}`;
    case 'invalid_value':
      return `one of ${issue.values.join(', ')}`;
    case 'too_small':
      return issue.origin === 'number' ? `at least ${issue.minimum}` : 'not empty';
    case 'too_big':
      return `at most ${issue.maximum}`;
    case 'invalid_union':
      return issue.path.at(-1) === 'kind' ? 'a kind of node that may stand there' : 'an id or a url';
    default:
      return issue.code === 'custom' || (issue.code === 'invalid_format' && issue.format === 'regex')
        ? issue.message
        : 'well formed';
  }
}
