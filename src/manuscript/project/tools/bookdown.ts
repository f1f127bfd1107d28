import { basename, dirname, join, parse } from 'node:path';
import { diagnostic } from '../../../diagnostics/diagnostic.js';
import type { Macros } from '../../draft.js';
import type { BookFiles } from '../files.js';
import { filesUnder } from '../folder.js';
import { splitFrontMatter } from '../front-matter.js';
import { LIMITS } from '../limits.js';
import { type FileEntry, fileEntry } from '../outline.js';
import { includedMacros } from './tool-macros.js';
import { asGroup, asList, asText, readToolSettings, type ToolProject } from './tool-project.js';

const SITE = /^site: *["']?bookdown::/m;

/** Our formats, and the lists of `rmd_files` that serve them, the nearest first. */
const LISTS_BY_FORMAT = {
  'pdf print': ['latex'],
  html: ['html', 'epub'],
  ebook: ['epub', 'html'],
  'docx submission': ['docx', 'word', 'latex'],
};

/** Without `_bookdown.yml`, `index.Rmd` says that it opens a book. The book's metadata is its front matter. */
export async function bookdown(
  text: string,
  path: string,
  files: BookFiles,
): Promise<ToolProject | undefined> {
  const isIndex = basename(path) === 'index.Rmd';
  if (isIndex && !SITE.test(text)) return undefined;
  const { values, placeOf } = readToolSettings(isIndex ? '' : text, path, files);
  const source = dirname(path);
  if (isIndex) await reportOtherSettings(source, files);
  const extension = /^(true|yes)$/i.test(asText(values['include-md'], '')) ? /\.r?md$/i : /\.rmd$/i;
  const subfolders = asList(values['rmd-subdir'])
    .map(String)
    .filter((name) => !/^(false|no)$/i.test(name));

  /** In the order of their paths, as R lists them: `10.Rmd` comes before `2.Rmd`. */
  async function filesIn(folder: string, deep: boolean): Promise<string[]> {
    const listing = deep ? [] : await files.list(folder);
    const names = Array.isArray(listing) ? listing.map((name) => join(folder, name)) : [];
    const paths = deep ? await filesUnder(folder, files, placeOf(['rmd-subdir'])) : names;
    return paths.filter((one) => extension.test(one)).sort(new Intl.Collator('en').compare);
  }

  /** The listed files, or else those at the top; then those of `rmd_subdir`. `index.Rmd` goes first. */
  async function chapters(listed: unknown): Promise<FileEntry[]> {
    const at = placeOf(['rmd-files']);
    const top = await filesIn(source, false);
    const entries = listed
      ? asList(listed).map((name) => fileEntry(files.named(String(name), at), at))
      : top.map((one) => fileEntry(one));
    for (const name of subfolders) {
      const below = await filesIn(/^(true|yes)$/i.test(name) ? source : join(source, name), true);
      const isNew = (one: string) => !top.includes(one) && !entries.some((entry) => entry.path === one);
      entries.push(...below.filter(isNew).map((one) => fileEntry(one)));
    }
    const stem = (entry: FileEntry) => join(dirname(entry.path), parse(entry.path).name);
    // bookdown joins the chapters into a file of this name, and may leave it behind.
    const merged = join(source, asText(values['book-filename'], '_main').replace(/\.r?md$/i, ''));
    const isFirst = (entry: FileEntry) => Number(stem(entry) === join(source, 'index'));
    return entries
      .filter((entry) => !basename(entry.path).startsWith('_') && stem(entry) !== merged)
      .sort((a, b) => isFirst(b) - isFirst(a));
  }

  const stated = values['rmd-files'];
  /** There may be one list for each format. Each file then says which formats it is for. */
  async function outline(): Promise<FileEntry[]> {
    if (typeof stated !== 'object' || Array.isArray(stated)) return chapters(stated);
    const lists = asGroup(stated);
    const orders = new Map<string, FileEntry[]>();
    for (const [formats, keys] of Object.entries(LISTS_BY_FORMAT))
      orders.set(
        formats,
        await chapters(keys.map((key) => lists[key]).find(Boolean) ?? Object.values(lists)[0]),
      );
    const { entries, isInOrder } = mergedOrders(orders);
    const message =
      'These lists have their files in different orders, so all formats have the order for "latex".';
    if (!isInOrder) files.report(diagnostic('ignored-setting', message, placeOf(['rmd-files'])));
    return entries;
  }
  const layer = { values: { 'number-sections': 'true' }, placeOf, shared: true };
  return { dialect: 'bookdown', source, layer, macros: await outputMacros(source, files), outline };
}

/** A script of the author's may choose among several files of settings, such as `_bookdown_final.yml`. */
async function reportOtherSettings(source: string, files: BookFiles): Promise<void> {
  const listing = await files.list(source);
  const other = Array.isArray(listing) && listing.find((name) => /^_bookdown.+\.ya?ml$/.test(name));
  if (!other) return;
  const message = `${other} is not read, so the chapters are in the order of their files' names.`;
  const hint = 'Copy the settings that you want to _bookdown.yml.';
  files.report(diagnostic('ignored-setting', message, { file: files.name(join(source, other)) }, hint));
}

/** The settings of the output formats are in `_output.yml`, or under `output` in `index.Rmd`. */
async function outputMacros(source: string, files: BookFiles): Promise<Macros[]> {
  const quiet = files.quiet();
  const [own, index] = [join(source, '_output.yml'), join(source, 'index.Rmd')];
  const formats = readToolSettings((await quiet.optionalText(own, LIMITS.settingsBytes)) ?? '', own, quiet);
  const { layer } = splitFrontMatter((await quiet.optionalText(index)) ?? '', index, () => {});
  return includedMacros([formats.values, layer?.values.output], source, files);
}

/** One list of the files of all. A file that the first list lacks follows the one that it follows in its own. */
function mergedOrders(orders: Map<string, FileEntry[]>): { entries: FileEntry[]; isInOrder: boolean } {
  const merged: { entry: FileEntry; formats: Set<string> }[] = [];
  let isInOrder = true;
  for (const [formats, order] of orders) {
    let next = 0;
    for (const entry of order) {
      const found = merged.findIndex((one) => one.entry.path === entry.path);
      if (found < 0) merged.splice(next, 0, { entry, formats: new Set([formats]) });
      else merged[found]?.formats.add(formats);
      isInOrder &&= found < 0 || found >= next;
      next = (found < 0 ? next : found) + 1;
    }
  }
  const entries = merged.map(({ entry, formats }) =>
    formats.size === orders.size ? entry : { ...entry, only: [...formats].join(' ') },
  );
  return { entries, isInOrder };
}
