import { dirname, resolve } from 'node:path';
import type { Layer } from '../../config/stated.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import { echoSetBy, scriptsSourcedBy } from '../dialects/knitr/scripts.js';
import { macrosIn } from '../dialects/myst/macros.js';
import type { Dialect } from '../dialects/rules.js';
import type { WordOptions } from '../docx/read.js';
import { type Document, type PartTitle, usesKnitr } from '../draft.js';
import type { Filters } from '../filters/filters.js';
import type { BookFiles } from './files.js';
import { NOTEBOOK_FILE, WORD_FILE } from './folder.js';
import { splitFrontMatter } from './front-matter.js';
import { Includes, missingFileMark } from './includes.js';
import { LIMITS, MEGABYTE } from './limits.js';
import { fileText, type MappedText, remapped } from './mapped-text.js';
import { type Entry, type FileEntry, withoutRepeats } from './outline.js';
import { asGroup, type ToolProject, valueAt } from './tools/tool-project.js';
import type { Vault } from './vault.js';
import { readWordChapter, refusalByName } from './word-files.js';

export interface Chapter extends Document {
  frontMatter?: Layer;
}

/** What the reading of a book's files works with. */
export interface SourceContext {
  files: BookFiles;
  vault: Vault;
  filters?: Filters;
  /** What is missing leaves a mark in its place. */
  draft?: boolean;
}

/** How a book's files are read. A book that has no tool has only a dialect and a folder. */
export type Conventions = Omit<ToolProject, 'outline'> & { word: WordOptions };

/** A file's Markdown. A Word file has none, and for any other without it, it has reported why. */
export async function readMarkdown(
  path: string,
  at: Source | undefined,
  files: BookFiles,
): Promise<MappedText | undefined> {
  if (WORD_FILE.test(path)) return undefined;
  const refusal = refusalByName(files.name(path), at);
  if (refusal) files.report(refusal);
  const whole = refusal ? undefined : await files.text(path, at);
  if (whole === undefined) return undefined;
  if (!NOTEBOOK_FILE.test(path)) return fileText(whole, files.name(path));
  return (await import('./notebook.js')).notebookText(whole, files.name(path), files.report);
}

/** Takes each file from the disk to the text that is parsed. `known` has the files that were read already. */
export async function readEntries(
  outline: Entry[],
  conventions: Conventions,
  context: SourceContext,
  known = new Map<string, MappedText | undefined>(),
): Promise<(Chapter | PartTitle)[]> {
  const { files } = context;
  const { dialect, word } = conventions;
  const includes = new Includes(conventions, outline, context);
  const read: (Chapter | PartTitle)[] = [];
  let characters = 0;
  for (const entry of await withoutRepeats(outline, files)) {
    if (entry.kind === 'part') {
      read.push(entry);
      continue;
    }
    const chapter = WORD_FILE.test(entry.path)
      ? await readWordChapter(entry, files, read.length > 0 ? { ...word, place: 'later' } : word)
      : await markdownChapter(
          entry,
          known.has(entry.path) ? known.get(entry.path) : await readMarkdown(entry.path, entry.at, files),
          includes,
          conventions,
          context,
        );
    if (!chapter) continue;
    characters += chapter.text.length;
    if (characters > LIMITS.textBytes) {
      const message = `The book has more than the limit of ${LIMITS.textBytes / MEGABYTE} MB of text.`;
      files.report(diagnostic('limit-exceeded', message, entry.at ?? { file: files.name(entry.path) }));
      break;
    }
    read.push(chapter);
  }
  const quotesMetadata = (entry: (typeof read)[number]) =>
    entry.kind === 'document' && /\{\{< *meta /.test(entry.text);
  if (SUBSTITUTING.includes(dialect) || read.some(quotesMetadata)) {
    const { substitute } = await import('./substitutions.js');
    substitute(
      read.filter((entry) => entry.kind === 'document'),
      dialect,
      conventions.variables,
      files.report,
    );
  }
  return read;
}

/** Gives a file its stored output, passes it through the filters, and expands its includes. */
async function markdownChapter(
  { at, kind, ...placing }: FileEntry,
  written: MappedText | undefined,
  includes: Includes,
  { dialect, source, options, appended = '' }: Conventions,
  { files, filters, draft }: SourceContext,
): Promise<Chapter | undefined> {
  const { path } = placing;
  const file = files.name(path);
  let whole = written ?? (draft && at ? { text: `# ${missingFileMark(file)}`, origin: () => at } : undefined);
  if (!whole) return undefined;
  if (dialect === 'quarto')
    whole = await (await import('./freeze.js')).frozenText(whole, path, source, files);
  if (filters) whole = remapped(await filters.source(whole.text, file), whole);
  const { body, layer } = splitFrontMatter(whole.text, file, files.report);
  const { text, origin, title } = await includes.expand(
    { text: body + appended, origin: whole.origin },
    path,
  );
  const cells = { ...options?.cells, ...cellOptionsIn(layer?.values) };
  const yaml = dialect === 'myst' && layer ? (/^---\n(.*?)\n---/s.exec(whole.text)?.[1] ?? '') : '';
  const macros = (options?.macros ?? '') + macrosIn(yaml);
  const scripts = usesKnitr(dialect) ? await optionScripts(text, [dirname(path), source], files) : undefined;
  return {
    ...placing,
    kind: 'document',
    text,
    origin,
    title: placing.title ?? title,
    options: { ...options, cells, macros, scripts },
    frontMatter: layer,
  };
}

/** The R scripts that a file sources, from the first of `folders` that has each, if they say whether code is shown. */
async function optionScripts(
  text: string,
  folders: string[],
  files: BookFiles,
): Promise<Record<string, string>> {
  const read = (folder: string, name: string) =>
    files.quiet().optionalText(resolve(folder, name), LIMITS.settingsBytes);
  const scripts: Record<string, string> = {};
  for (const name of new Set(scriptsSourcedBy(text))) {
    let script: string | undefined;
    for (const folder of folders) script ??= await read(folder, name);
    if (script && echoSetBy(script)) scripts[name] = script;
  }
  return scripts;
}

const SUBSTITUTING: Dialect[] = ['quarto', 'bookdown', 'myst', 'mkdocs'];

/** The options that Quarto's settings, or a file's front matter, give to every cell. */
export function cellOptionsIn(values: unknown): Record<string, unknown> {
  return { ...asGroup(valueAt(values, 'knitr', 'opts-chunk')), ...asGroup(valueAt(values, 'execute')) };
}

export function hasText({ text }: Document): boolean {
  return /\S/.test(text);
}

/**
 * Which front matter speaks for the whole book: the first file's, and that of any file with nothing else in it.
 * Where files have titles of their own, as on a website, those name chapters and not the book.
 */
export function bookFrontMatter(chapters: readonly Chapter[]): Layer[] {
  const titled = chapters.flatMap(({ frontMatter }) =>
    frontMatter?.values.title ? [frontMatter.values] : [],
  );
  const titlesDiffer = new Set(titled.map(({ title }) => title)).size > 1;
  const signed = titled.filter(({ author }) => author);
  return chapters.flatMap((chapter, index) => {
    const layer = chapter.frontMatter;
    if (!layer || (index > 0 && hasText(chapter))) return [];
    const namesBook = !titlesDiffer || (signed.length === 1 && signed[0] === layer.values);
    if (namesBook) return layer;
    const { title, subtitle, description, ...values } = layer.values;
    return index === 0 ? { ...layer, values } : [];
  });
}
