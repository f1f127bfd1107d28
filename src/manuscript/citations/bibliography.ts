// Reads what the settings say of citations: the works, the style, and how the list of works is set.
import { basename, resolve } from 'node:path';
import { parseXml, XmlElement, XmlError, XmlText } from '@rgrove/parse-xml';
import type { Memo } from '../../book/resources.js';
import type { StatedSettings } from '../../config/stated.js';
import { anyOf, didYouMean } from '../../config/suggest.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { BookFiles } from '../project/files.js';
import { withParent } from './bibtex-entries.js';
import { bundledStyle, DEFAULT_STYLE, STYLE_NAMES } from './bundled-styles.js';
import { type Formatter, startFormatter } from './formatter.js';
import { type CslNode, childNamed, cslDescendants } from './job.js';
import { cslWork, type Fault, type PlacedWork, withRichText, worksIn } from './works.js';

export interface Bibliography {
  works: Map<string, PlacedWork>;
  /** The keys that are listed without being cited. */
  uncited: string[];
  /** Where a citation stands: in the line, raised like the mark of a note, or in a note. */
  placement: 'line' | 'raised' | 'note';
  notesAfterPunctuation: boolean;
  /** The heading of a list of works that has none of the author's. */
  title?: string;
  printed: boolean;
  linksCitations: boolean;
  linksBack: boolean;
  /** Where the style was chosen. */
  styleAt?: Source;
  formatter: Formatter;
}

interface Context {
  stated: StatedSettings;
  files: BookFiles;
  /** The book's own folder. */
  folder: string;
  fault: Fault;
}

/** `texts` are the book's, and are only searched for what looks like a citation. */
export async function readBibliography(
  { stated, files, folder }: Omit<Context, 'fault'>,
  texts: string[],
  memo: Memo | undefined,
): Promise<Bibliography> {
  const { values, placeOf } = stated;
  const fault: Fault = (message, at, hint) => files.report(diagnostic('bad-bibliography', message, at, hint));
  const context = { stated, files, folder, fault };
  const works = await readWorks(context);
  const style = (await readStyle(context)) ?? (bundledStyle(DEFAULT_STYLE) as CslNode);
  const uncited = uncitedKeys(context, works);
  const mentions = texts.flatMap((text) => text.match(/@[^\s\]]*/g) ?? []);
  const choice = { style, lang: values.lang ?? style.a?.['default-locale'] ?? 'en' };
  const isRaised = childNamed(childNamed(style, 'citation'), 'layout')?.a?.['vertical-align'] === 'sup';
  const placement = style.a?.class === 'note' ? 'note' : isRaised ? 'raised' : 'line';
  const mayCite = mentions.length + uncited.length > 0;
  const signature = mayCite ? JSON.stringify([mentions, uncited, works.size]) : undefined;
  return {
    works,
    uncited,
    placement,
    notesAfterPunctuation: values['notes-after-punctuation'] ?? placement === 'note',
    title: values['reference-section-title'],
    printed: !values['suppress-bibliography'],
    linksCitations: values['link-citations'] ?? true,
    linksBack: values['back-references'] ?? true,
    styleAt: placeOf('csl'),
    formatter: await startFormatter(choice, signature, memo),
  };
}

/** A file is sought beside the settings that name it, and then in the book's folder, where pandoc would be run. */
async function namedFile(name: string, at: Source | undefined, { files, folder }: Context) {
  for (const path of new Set([files.named(name, at), resolve(folder, name), resolve(files.cwd, name)])) {
    const text = await files.quiet().optionalText(path);
    if (text !== undefined) return { text, file: files.name(path) };
  }
  return undefined;
}

/** Says why a file could not be had. The book is still built without it. */
async function reportUnread(name: string, at: Source | undefined, { files }: Context): Promise<void> {
  const path = files.named(name, at);
  await files
    .reportingTo(({ message, hint, file, line }) =>
      files.report(diagnostic('bad-bibliography', message, { file, line }, hint)),
    )
    .text(path, at);
}

async function readWorks(context: Context): Promise<Map<string, PlacedWork>> {
  const { stated, fault } = context;
  const found: PlacedWork[][] = [];
  const strings = new Map<string, string>();
  for (const [index, name] of (stated.values.bibliography ?? []).entries()) {
    const at = stated.placeOf('bibliography', index);
    const read = await namedFile(name, at, context);
    if (read) found.push(worksIn(read.text, read.file, strings, fault));
    else await reportUnread(name, at, context);
  }
  for (const [index, item] of (stated.values.references ?? []).entries()) {
    const at = stated.placeOf('references', index);
    if (at) found.push(cslWork(withRichText(item), at, fault));
  }

  const works = new Map<string, PlacedWork>();
  const content = (work: PlacedWork) => JSON.stringify({ ...work, at: undefined });
  for (const work of found.flat()) {
    const first = works.get(work.key);
    if (!first) works.set(work.key, work);
    else if (content(first) !== content(work))
      fault(
        `The key ${work.key} is used twice.`,
        work.at,
        `The entry at ${first.at.file}:${first.at.line} is cited.`,
      );
  }
  for (const work of works.values()) {
    if (!('bibtex' in work) || !work.bibtex.fields.crossref) continue;
    const name = work.bibtex.fields.crossref;
    const parent = works.get(name);
    if (parent && 'bibtex' in parent) work.bibtex = withParent(work.bibtex, parent.bibtex);
    else fault(`The entry ${work.key} takes fields from ${name}, which is not in the bibliography.`, work.at);
  }
  return works;
}

function uncitedKeys({ stated, files }: Context, works: Map<string, PlacedWork>): string[] {
  const keys = (stated.values.nocite ?? []).flatMap((text) => text.match(/[^\s,;@[\]{}]+/g) ?? []);
  return keys.flatMap((key) => {
    if (key === '*') return [...works.keys()];
    if (works.has(key)) return [key];
    const message = `The bibliography has no work with the key ${key}.`;
    files.report(
      diagnostic('unknown-citation', message, stated.placeOf('nocite'), didYouMean(key, works.keys())),
    );
    return [];
  });
}

function cslNode({ name, attributes, children }: XmlElement): CslNode {
  const hasElements = children.some((child) => child instanceof XmlElement);
  const c = children.flatMap((child): (CslNode | string)[] => {
    if (child instanceof XmlElement) return [cslNode(child)];
    return child instanceof XmlText && !hasElements ? [child.text] : [];
  });
  return { n: name, a: { ...attributes }, c };
}

const byFileName = (name: string) => bundledStyle(basename(name).replace(/\.csl$/i, ''));

/** Nothing when the default is to be used. */
async function readStyle(context: Context): Promise<CslNode | undefined> {
  const { stated, files, fault } = context;
  const name = stated.values.csl;
  const at = stated.placeOf('csl');
  if (!name) return undefined;
  const isAddress = /^https?:/i.test(name);
  const read = isAddress
    ? undefined
    : await namedFile(/\.\w+$/.test(name) ? name : `${name}.csl`, at, context);
  const instead = 'Chicago’s author-date style is used instead.';
  if (!read) {
    const hint =
      didYouMean(name, STYLE_NAMES) ??
      `Name a .csl file that is saved with the book, or ${anyOf(STYLE_NAMES)}.`;
    const style = byFileName(name);
    if (!style)
      files.report(diagnostic('bad-bibliography', `The style "${name}" was not found. ${instead}`, at, hint));
    return style;
  }
  const { text, file } = read;
  try {
    const { root } = parseXml(text.trimStart());
    const style = root ? cslNode(root) : undefined;
    if (style?.n === 'style' && childNamed(style, 'citation')) return style;
    const parent = cslDescendants(style).find(({ a }) => a?.rel === 'independent-parent')?.a?.href;
    const borrowed = parent ? byFileName(parent) : undefined;
    const reason = parent ? `only points to the style ${parent}` : 'is not a citation style';
    if (!borrowed)
      fault(`${file} ${reason}. ${instead}`, { file, line: 1 }, parent && 'Save that one, and name it.');
    return borrowed;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    fault(`The style cannot be read: ${error.message.split(' (line')[0]}. ${instead}`, {
      file,
      line: error.line,
    });
    return undefined;
  }
}
