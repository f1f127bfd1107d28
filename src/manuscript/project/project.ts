import { join, parse } from 'node:path';
import { type Layer, mergeSettings, type StatedSettings, validateLayer } from '../../config/stated.js';
import type { Draft, PartTitle } from '../draft.js';
import type { ReadOptions } from '../manuscript.js';
import { bookFrontMatter, type Chapter, hasText, readEntries } from './documents.js';
import type { BookFiles } from './files.js';
import { findVault } from './folder.js';
import { Includes } from './includes.js';
import { LIMITS } from './limits.js';
import { type Location, SETTINGS_FILES } from './name.js';
import { findToolProject, summaryOutline } from './other-tools.js';
import { fileEntry, folderOutline, listedOutline, withoutRepeats } from './outline.js';
import { readYaml } from './yaml.js';

/** A book's text and settings, as its files give them. */
export interface Project extends Pick<Draft, 'layout' | 'dialect'> {
  entries: (Chapter | PartTitle)[];
  stated: StatedSettings;
  /** Where an mdBook or GitBook project keeps its chapters. */
  source?: string;
  /** In Obsidian, a note's title is its file's name. */
  inVault?: boolean;
}

/** Where pandoc's users keep the metadata of a book of many files. */
const PANDOC_METADATA = ['metadata.yaml', 'metadata.yml'];

/** As in `01 Ebb.md`, where it only keeps the files in order. */
const ORDERING_NUMBER = /^\d{1,3}[ ._-]+(?=\p{L})/u;

export async function readProject(
  { folder, file }: Location,
  files: BookFiles,
  options: ReadOptions,
): Promise<Project> {
  const { trim, theme } = options;
  const flags = validateLayer(
    { values: { ...(trim && { trim }), ...(theme && { theme }) }, placeOf: () => undefined, shared: false },
    files.report,
  );
  return file ? readLoneFile(file, folder, files, flags) : readFolder(folder, files, flags);
}

async function readLoneFile(
  file: string,
  folder: string,
  files: BookFiles,
  flags: StatedSettings,
): Promise<Project> {
  const [lone] = await readEntries([fileEntry(file)], files);
  const beside = lone && files.holds(folder) ? await settingsFile(folder, SETTINGS_FILES, false, files) : [];
  const applying = [];
  for (const settings of beside) if (await speaksFor(settings, file, files)) applying.push(settings);
  const own = validated(lone?.kind === 'document' ? [lone.frontMatter] : [], files);
  const stated = mergeSettings([flags, ...applying, ...own]);
  const [first] = own;
  if (!lone || !first?.values.chapters)
    return { entries: lone ? [lone] : [], stated, layout: 'single', dialect: 'markdown' };
  const others = (await listedOutline(first.values.chapters, first, files)).filter(
    (entry) => entry.kind === 'part' || entry.path !== file,
  );
  const entries = [lone, ...(await readEntries(withoutRepeats(others, files), files))];
  return { entries, stated, layout: 'files', dialect: 'markdown' };
}

/** Settings whose `chapters` leave a file out are those of another book. */
async function speaksFor(settings: StatedSettings, file: string, files: BookFiles): Promise<boolean> {
  const { chapters } = settings.values;
  if (!chapters) return true;
  const listed = await listedOutline(chapters, settings, files.quiet());
  return listed.some((entry) => entry.kind === 'file' && entry.path === file);
}

async function readFolder(folder: string, files: BookFiles, flags: StatedSettings): Promise<Project> {
  if (!files.holds(folder) && (await files.list(folder)) === 'refused') {
    return { entries: [], stated: flags, layout: 'files', dialect: 'markdown' };
  }
  const ours = await settingsFile(folder, SETTINGS_FILES, false, files);
  const tool = await findToolProject(folder, files);
  const theirs = tool
    ? validated([tool.layer], files)
    : await settingsFile(folder, PANDOC_METADATA, true, files);
  const settings = mergeSettings([flags, ...ours, ...theirs]);
  const { chapters } = settings.values;
  const summary = tool && !chapters ? await summaryOutline(tool, files) : undefined;
  const outline =
    summary ??
    (chapters
      ? await listedOutline(chapters, settings, files)
      : await folderOutline(tool?.source ?? folder, files));
  const includes = tool && new Includes(files, tool.dialect, tool.source);
  const entries = await readEntries(withoutRepeats(outline, files), files, includes);
  const documents = entries.filter((entry) => entry.kind === 'document');
  // Under a summary, front matter describes one page of a website, unless it names an author.
  const frontMatter = bookFrontMatter(documents).filter(({ values }) => !summary || values.author);
  return {
    entries,
    stated: mergeSettings([settings, ...validated(frontMatter, files)]),
    layout: summary ? 'summary' : entries.length === 1 ? 'single' : 'files',
    dialect: tool?.dialect ?? 'markdown',
    source: tool?.source,
    inVault: entries.length > 1 && (await findVault(folder, files)) !== undefined,
  };
}

/** The settings in the first of `names` that exists, as a list of one or none. */
async function settingsFile(
  folder: string,
  names: string[],
  shared: boolean,
  files: BookFiles,
): Promise<StatedSettings[]> {
  for (const path of names.map((name) => join(folder, name))) {
    const text = await files.optionalText(path, LIMITS.settingsBytes);
    if (text !== undefined)
      return validated([readYaml(text, { file: files.name(path), line: 1 }, shared, files.report)], files);
  }
  return [];
}

function validated(layers: (Layer | undefined)[], { report }: BookFiles): StatedSettings[] {
  return layers.flatMap((layer) => (layer ? validateLayer(layer, report) : []));
}

/** The entries with the titles that their files give them, and without those that would show nothing. */
export function draftEntries({ entries, stated, inVault }: Project): Draft['entries'] {
  return entries.flatMap((entry): Draft['entries'] => {
    if (entry.kind === 'part') return [entry];
    const { frontMatter, ...document } = entry;
    const own = frontMatter?.values.title;
    const isBooks = stated.values.title?.some(({ text }) => text === String(own).trim());
    const byName =
      inVault && hasText(entry) ? parse(entry.path).name.replace(ORDERING_NUMBER, '') : undefined;
    const title = document.title ?? (typeof own === 'string' && !isBooks ? own : byName);
    return hasText(entry) || title ? [{ ...document, title }] : [];
  });
}
