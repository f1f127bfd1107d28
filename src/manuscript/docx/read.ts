import { posix } from 'node:path';
import { childrenOf } from '../../book/parsed-xml.js';
import { parseLanguage } from '../../config/language.js';
import { type Diagnostic, diagnostic } from '../../diagnostics/diagnostic.js';
import type { ZipPart } from '../manuscript.js';
import { sameTitle } from '../structure/plan.js';
import { withoutForbidden } from '../text/characters.js';
import { descendants, type Element, element, isElement } from '../tree/element.js';
import { checkNesting, NestedTooDeeply } from '../tree/nesting.js';
import { blockTree } from './block-tree.js';
import { readStory, tooDeep } from './body.js';
import { tieCaptions } from './captions.js';
import { captionListSettings } from './contents.js';
import { withoutEquationTables } from './equation-tables.js';
import { mainLanguage } from './languages.js';
import { allParagraphs, type Item, type Paragraph, type Problem } from './model.js';
import { ListCounter } from './numbering.js';
import { damaged, type Part, Refusal, WordPackage } from './package.js';
import { describePlaces } from './places.js';
import type { Reading } from './reading.js';
import { findStructure, type StructureOptions, settleRoles } from './structure.js';
import { Styles } from './styles.js';
import { editingMarks, structureFound } from './summary.js';
import { findTargets } from './targets.js';
import { isName, type TitlePage } from './title-page.js';
import { withTypedParagraphs } from './typed-paragraphs.js';
import { child, pointsOf, type XmlElement } from './xml.js';

/** A Word file as the element tree that Markdown also becomes. Its lines are the numbers of its paragraphs. */
export interface WordDocument {
  nodes: Element[];
  /** The definitions of its notes, by label. */
  notes: Map<string, Element>;
  /** Its words, with a blank line after each paragraph. */
  text: string;
  /** Plain text, under the keys of the settings. */
  metadata: {
    title?: string;
    subtitle?: string;
    author?: string[];
    date?: string;
    publisher?: string;
    lang?: string;
    description?: string;
    keywords?: string;
    lof?: string;
    lot?: string;
  };
  problems: Problem[];
  /** Whether the author allows guesses, such as that some of its text was meant as markup. */
  guesses: boolean;
  /** What structure was found. */
  notice: string;
  /** The image that an `img` element's `src` names. A damaged one has no bytes, and a cropped one is no `part` of the file. */
  picture(src: string): Promise<{ name: string; bytes: Buffer; part?: ZipPart }>;
  /** Where the file is on disk, and its hash. */
  file?: { real: string; digest: string };
  /** For each paragraph, its chapter and first words. */
  places(): string[];
}

export type WordOptions = Pick<StructureOptions, 'guesses' | 'place'>;

/** Reads nothing but `bytes`. When they are not a Word document within the limits, it gives the error about `file`. */
export async function readWord(
  bytes: Buffer,
  file: string,
  options: WordOptions,
): Promise<WordDocument | Diagnostic> {
  try {
    return await read(await WordPackage.open(bytes), options);
  } catch (error) {
    // The XML parser and the walks over its tree are recursive.
    const isTooDeep =
      error instanceof NestedTooDeeply || (error instanceof RangeError && /call stack/.test(error.message));
    const refusal = isTooDeep ? tooDeep() : error;
    if (refusal instanceof Refusal)
      return diagnostic(refusal.code, `${file} ${refusal.message}`, { file }, refusal.hint);
    throw error;
  }
}

async function mainPart(file: WordPackage, relationships: Part['relationships']): Promise<Part> {
  const usual = new Map([['', { type: 'officeDocument', target: 'word/document.xml', external: false }]]);
  const main =
    (await file.related(relationships, 'officeDocument')) ?? (await file.related(usual, 'officeDocument'));
  if (main?.root.name === 'w:document') return main;
  if (!main && relationships.size > 0) throw damaged('its text is missing');
  const hint = 'Open it in the program that made it, and save or export it as .docx.';
  const kind = file.has('content.xml')
    ? 'an OpenDocument file'
    : file.has('Index/Document.iwa')
      ? 'a Pages file'
      : 'another kind of archive';
  throw new Refusal('binary-file', `is ${kind}, and not a Word document.`, hint);
}

/** In points: a page of US Letter, less an inch on each side. */
const USUAL_MEASURE = 468;

function measureOf(body: XmlElement): number {
  const section = childrenOf(body, 'w:sectPr').at(-1);
  const margin = (side: string) => pointsOf(child(section, 'w:pgMar')?.attributes[side]) ?? 72;
  const measure =
    (pointsOf(child(section, 'w:pgSz')?.attributes['w:w']) ?? 0) - margin('w:left') - margin('w:right');
  return measure > 72 ? measure : USUAL_MEASURE;
}

async function read(file: WordPackage, options: WordOptions): Promise<WordDocument> {
  const top = await file.relationshipsOf('');
  const { root, relationships } = await mainPart(file, top);
  const body = child(root, 'w:body') ?? root;
  const styles = new Styles((await file.related(relationships, 'styles'))?.root);
  const reading: Reading = {
    file,
    styles,
    lists: new ListCounter((await file.related(relationships, 'numbering'))?.root, styles),
    relationships,
    measure: measureOf(body),
    line: -1,
    depth: 0,
    boxes: 0,
    contentsFields: 0,
    fields: [],
    noteLabels: new Set(),
    linked: new Set(),
    pictures: new Map(),
    tally: { changes: 0, comments: 0, hidden: 0, contents: false },
    hiding: false,
    problems: [],
  };
  const story = withoutEquationTables(readStory(body, reading));
  const all = options.guesses ? withTypedParagraphs(story) : story;
  const noteItems = await readNotes(reading);
  const properties = propertiesOf((await file.related(top, 'core-properties'))?.root);
  const lang = mainLanguage(allParagraphs(all)) ?? parseLanguage(properties.language ?? '');
  const structure = findStructure(all, { ...options, lang, creator: properties.creator });

  const inNotes = allParagraphs([...noteItems.values()].flat());
  settleRoles(inNotes, lang);
  const paragraphs = [...allParagraphs(structure.items), ...inNotes];
  const captions = new Set<Paragraph>();
  for (const items of [structure.items, ...noteItems.values()]) tieCaptions(items, captions);
  const targets = findTargets(paragraphs, captions, reading.linked, lang ?? 'en');
  for (const { pieces } of structure.dropped)
    for (const { content } of pieces)
      if (isElement(content) && content.attributes.name) targets.set(content.attributes.name, { id: 'top' });
  const needsAnchor = (name: string, target = targets.get(name)) =>
    !target || (target.note && target.id === name);
  const anchors = new Set([...reading.linked].filter((name) => needsAnchor(name)));
  const context = { body: structure.body, lang, targets, anchors };
  // A title's note or picture stays in the book, though the title goes to the title page.
  const kept = structure.dropped.flatMap(({ pieces, line }) => {
    const marks = pieces
      .map(({ content }) => content)
      .filter((one) => isElement(one) && ['#note-reference', 'img'].includes(one.tag));
    return marks.length > 0 ? element('p', line, marks) : [];
  });
  const nodes = [...kept, ...blockTree(structure.items, context)];
  const notes = new Map(
    [...noteItems].map(([label, items]) => [
      label,
      element('#note-definition', items[0]?.line ?? 0, blockTree(items, context), { label }),
    ]),
  );
  checkNesting([...nodes, ...notes.values()]);

  const metadata = {
    ...(options.place !== 'later' &&
      metadataOf(structure.titlePage, properties, options.place === 'alone' && !opensWithTitle(nodes))),
    ...captionListSettings(structure.captionLists, paragraphs, reading.problems),
    lang,
  };
  const marks = editingMarks(reading.tally);
  return {
    nodes,
    notes,
    text: paragraphs.map(({ text }) => text || '\uFFFC').join('\n\n'),
    metadata,
    guesses: options.guesses,
    problems: marks ? [marks, ...reading.problems] : reading.problems,
    notice: structureFound(structure, reading.tally, {
      title: metadata.title,
      authors: metadata.author ?? [],
    }),
    async picture(src) {
      const { part = '', crop } = reading.pictures.get(src) ?? {};
      const whole = (await file.located(part).catch(() => undefined)) ?? { bytes: Buffer.alloc(0) };
      const name = posix.basename(part);
      if (!crop) return { name, ...whole };
      return { name, bytes: await (await import('../../images/crop.js')).cropImage(whole.bytes, crop) };
    },
    places() {
      const references = descendants(nodes).filter(({ tag }) => tag === '#note-reference');
      const lines = new Map(references.reverse().map(({ attributes, line }) => [attributes.label, line]));
      return describePlaces(
        allParagraphs(all),
        [...noteItems].map(([label, items]) => [lines.get(label) ?? 0, allParagraphs(items)]),
      );
    },
  };
}

/** The notes that the text refers to. Word's own separators are notes that nothing refers to. */
async function readNotes(reading: Reading): Promise<Map<string, Item[]>> {
  const notes = new Map<string, Item[]>();
  const { relationships, noteLabels } = reading;
  for (const kind of ['footnote', 'endnote']) {
    const part = noteLabels.size > 0 ? await reading.file.related(relationships, `${kind}s`) : undefined;
    reading.relationships = part?.relationships ?? relationships;
    for (const note of childrenOf(part?.root, `w:${kind}`)) {
      const label = `${kind} ${note.attributes['w:id']}`;
      if (noteLabels.has(label)) notes.set(label, readStory(note, reading));
    }
  }
  return notes;
}

type Properties = Partial<Record<string, string>>;

function propertiesOf(root: XmlElement | undefined): Properties {
  return Object.fromEntries(
    childrenOf(root).map(({ name, text }) => [name.replace(/.*:/, ''), withoutForbidden(text).trim()]),
  );
}

/** Whether a lone first heading may name the book, as it would in Markdown. */
function opensWithTitle(nodes: Element[]): boolean {
  const [first, ...others] = nodes.filter(({ tag }) => /^h\d$/.test(tag));
  return (
    first === nodes[0] &&
    others.every(({ tag }) => tag !== 'h1') &&
    !/\d/.test(String(first?.children[0] ?? '0'))
  );
}

/** What programs write in a file's properties when the author has written nothing. */
const NO_TITLE =
  /^(?:microsoft word|untitled|word document$|document\d*$|normal$|title$)|template|\.(?:docx?|dotx?|rtf|odt)$/i;
const NO_AUTHOR =
  /\b(?:user|owner|admin\w*|author|account|microsoft|unknown|un-named|customer|python-docx|apache poi)\b/i;

/** The page wins over the file's properties, which nobody sees and which often come from a template or a computer. */
function metadataOf(
  page: TitlePage | undefined,
  properties: Properties,
  mayTitle: boolean,
): WordDocument['metadata'] {
  const stored = NO_TITLE.test(properties.title ?? '') ? undefined : properties.title || undefined;
  const title = page?.title ?? (mayTitle ? stored : undefined);
  const isKeptUp = stored !== undefined && title !== undefined && sameTitle(stored, title);
  const creators = (properties.creator ?? '')
    .split(/\s*;\s*/)
    .filter((name) => name && !NO_AUTHOR.test(name) && (isKeptUp || (mayTitle && isName(name))));
  const author = page?.authors.length ? page.authors : creators;
  return {
    title,
    subtitle: page?.subtitle,
    date: page?.date,
    publisher: page?.publisher,
    ...(author.length > 0 && { author }),
    ...(isKeptUp &&
      !/python-docx/.test(properties.description ?? '') && {
        description: properties.description || undefined,
        keywords: properties.keywords || undefined,
      }),
  };
}
