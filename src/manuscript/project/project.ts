import { dirname, join, parse } from 'node:path';
import { languageOf } from '../../book/words.js';
import { editionName } from '../../config/edition-names.js';
import { parseLanguage } from '../../config/language.js';
import { schema } from '../../config/schema.js';
import { type Layer, mergeSettings, type StatedSettings, validateLayer } from '../../config/stated.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import { guessDialect } from '../dialects/guess.js';
import type { Dialect } from '../dialects/rules.js';
import type { WordOptions } from '../docx/read.js';
import { type Draft, isSiteTool, type PartTitle } from '../draft.js';
import type { Filters } from '../filters/filters.js';
import type { ReadOptions } from '../manuscript.js';
import {
  bookFrontMatter,
  type Chapter,
  hasText,
  readEntries,
  readMarkdown,
  type SourceContext,
} from './documents.js';
import { editionLayer } from './editions.js';
import type { BookFiles } from './files.js';
import { splitFrontMatter } from './front-matter.js';
import { takeLateMetadata } from './late-metadata.js';
import { LIMITS } from './limits.js';
import type { MappedText } from './mapped-text.js';
import { DEFAULT_LANGUAGE } from './metadata.js';
import { type Location, SETTINGS_FILES, spellingsOf } from './name.js';
import {
  type Entry,
  fileEntry,
  fileIdentity,
  identities,
  isListed,
  listedOutline,
  unlistedOutline,
} from './outline.js';
import { likelyLanguage } from './script-language.js';
import { findToolProject } from './tools/find.js';
import { Vault } from './vault.js';
import { withVolumes } from './volumes.js';
import { readYaml } from './yaml.js';

/** A book's text and settings, as its files give them. */
export interface Project extends Pick<Draft, 'layout' | 'dialect' | 'bibliography' | 'unlisted' | 'macros'> {
  entries: (Chapter | PartTitle)[];
  stated: StatedSettings;
  /** Where another tool's project keeps its chapters. */
  source?: string;
  vault: Vault;
  /** In Obsidian, a note's title is its file's name. */
  titlesByName?: boolean;
}

/** Where pandoc's users keep the metadata of a book of many files. */
const PANDOC_METADATA = ['metadata.yaml', 'metadata.yml'];
const PANDOC_TITLE = 'title.txt';

const SETTINGS_KIND = /\.(ya?ml|toml|json)$/i;

/** As in `01 Ebb.md`, where it only keeps the files in order. */
const ORDERING_NUMBER = /^\d{1,3}[ ._-]+(?=\p{L})/u;

export async function readProject(
  { folder, file }: Omit<Location, 'name'>,
  files: BookFiles,
  options: ReadOptions,
  filters?: Filters,
  isVolume = false,
): Promise<Project> {
  const { trim, theme } = options;
  const given = validateLayer(
    { values: { ...(trim && { trim }), ...(theme && { theme }) }, placeOf: () => undefined, shared: false },
    files.report,
  );
  const flags = mergeSettings([given, ...(await chosenEdition({ folder, file }, files, options))]);
  const vault = new Vault(folder, files);
  const context = { files, vault, filters, draft: options.draft };
  const found = file
    ? await readLoneFile(file, context, flags)
    : await readFolder(folder, context, flags, options.edition);
  const documents = found.entries.filter((entry) => entry.kind === 'document');
  if (!isSiteTool(found.dialect)) {
    const chapters = documents.filter(({ word }) => !word);
    const late = takeLateMetadata(chapters, Object.keys(found.stated.values), files.report);
    found.stated = mergeSettings([found.stated, ...validated(late, files)]);
  }
  if (!isVolume && found.entries.some((entry) => entry.kind === 'part' && entry.book !== undefined)) {
    found.layout = 'files';
    const set = await withVolumes(found, files, async (location) => {
      const project = await readProject(location, files, { draft: options.draft }, filters, true);
      return { project, drafted: draftEntries(project) };
    });
    Object.assign(found, set);
  }
  const texts = found.entries.flatMap((entry) => (entry.kind === 'document' ? entry.text : []));
  if (found.dialect === 'markdown') for (const { text, word } of documents) if (!word) vault.notice(text);
  const lang = found.stated.values.lang ?? assumedLanguage(texts, files);
  return {
    ...found,
    stated: { ...found.stated, values: { ...found.stated.values, lang } },
    vault,
    titlesByName: found.layout === 'files' && (await vault.exists()),
  };
}

/** The settings of the edition that is asked for, as a list of one or none. */
async function chosenEdition(
  location: Omit<Location, 'name'>,
  files: BookFiles,
  options: ReadOptions,
): Promise<StatedSettings[]> {
  if (options.edition === undefined) return [];
  const quiet = files.quiet();
  const [ours] = location.file ? [] : await settingsFile(location.folder, SETTINGS_FILES, false, quiet);
  const plain = () => readProject(location, quiet, { ...options, edition: undefined });
  return editionLayer(editionName(options.edition), ours, plain, files.report);
}

type Found = Omit<Project, 'vault'>;

function assumedLanguage(texts: string[], { report }: BookFiles): string | undefined {
  const lang = likelyLanguage(texts);
  const message = `The book states no language, so by its text it is taken to be "${lang}".`;
  if (lang)
    report(diagnostic('assumed-language', message, {}, 'Set "lang" in its front matter or codexis.yaml.'));
  return lang;
}

async function readLoneFile(file: string, context: SourceContext, flags: StatedSettings): Promise<Found> {
  const { files } = context;
  const folder = dirname(file);
  const whole = await readMarkdown(file, undefined, files);
  const beside = files.holds(folder) ? await settingsFile(folder, SETTINGS_FILES, false, files) : [];
  const applying: StatedSettings[] = [];
  for (const settings of beside) if (await appliesTo(settings, file, files)) applying.push(settings);
  const dialect = mergeSettings(applying).values.dialect ?? dialectOfFile(file, whole, files);
  const read = (outline: Entry[], place: WordOptions['place'], settings: StatedSettings) =>
    readEntries(
      outline,
      { dialect, source: folder, word: wordOptions(settings, place) },
      context,
      new Map([[file, whole]]),
    );
  const [lone] = await read([fileEntry(file)], 'alone', mergeSettings(applying));
  if (lone?.kind === 'document' && SETTINGS_KIND.test(file) && !lone.frontMatter?.values.chapters) {
    const name = files.name(file);
    const hint = 'Name the Markdown or .docx file, or its folder. Settings go in a codexis.yaml beside it.';
    files.report(
      diagnostic('not-a-manuscript', `${name} is a settings file, not a manuscript.`, { file: name }, hint),
    );
    return { entries: [], stated: flags, layout: 'single', dialect };
  }
  const own = validated(lone?.kind === 'document' ? [lone.frontMatter] : [], files);
  const stated = mergeSettings([flags, ...applying, ...own]);
  const [first] = flags.values.chapters ? [flags] : own;
  if (!lone || !first?.values.chapters)
    return { entries: lone ? [lone] : [], stated, layout: 'single', dialect };
  const listed = await listedOutline(first.values.chapters, first, files);
  const [identity, loneIdentity] = [await identities(listed, files), await fileIdentity(file)];
  const others = listed.filter((entry) => entry.kind === 'part' || identity.get(entry.path) !== loneIdentity);
  return { entries: [lone, ...(await read(others, 'later', stated))], stated, layout: 'files', dialect };
}

function wordOptions({ values }: StatedSettings, place: WordOptions['place']): WordOptions {
  return { guesses: values['word-structure'] !== 'styles', place };
}

/** What a file's front matter states. Its faults are reported when the file is read as a chapter. */
function statedDialect(text: string): Dialect | undefined {
  const layer = /^dialect:/im.test(text) ? splitFrontMatter(text, '', () => {}).layer : undefined;
  return layer && validateLayer(layer, () => {}).values.dialect;
}

/** A lone file's dialect is the one that it states, or that its name or its text plainly shows. */
function dialectOfFile(path: string, whole: MappedText | undefined, { report }: BookFiles): Dialect {
  const named =
    statedDialect(whole?.text ?? '') ??
    (/\.qmd$/i.test(path) ? 'quarto' : /\.rmd$/i.test(path) ? 'bookdown' : undefined);
  const guess = whole && !named ? guessDialect(whole.text) : undefined;
  if (guess) {
    const message = `This line is in the dialect "${guess.dialect}", so the whole file is read as that.`;
    report(
      diagnostic(
        'assumed-dialect',
        message,
        whole?.origin(guess.line - 1),
        'Set "dialect" in its front matter to choose.',
      ),
    );
  }
  return named ?? guess?.dialect ?? 'markdown';
}

/** Settings whose `chapters` leave a file out are those of another book. */
async function appliesTo(settings: StatedSettings, file: string, files: BookFiles): Promise<boolean> {
  const { chapters } = settings.values;
  if (!chapters) return true;
  return isListed(file, await listedOutline(chapters, settings, files.quiet()), files);
}

async function readFolder(
  folder: string,
  context: SourceContext,
  flags: StatedSettings,
  edition?: string,
): Promise<Found> {
  const { files } = context;
  if (!files.holds(folder) && (await files.list(folder)) === 'refused') {
    return { entries: [], stated: flags, layout: 'files', dialect: 'markdown' };
  }
  const ours = await settingsFile(folder, SETTINGS_FILES, false, files);
  const tool = await findToolProject(folder, files);
  const { source = folder } = tool ?? {};
  const isPandocs = !tool || tool.dialect === 'markdown';
  const theirs = [
    ...validated([tool?.layer, ...(tool?.moreLayers ?? [])], files),
    ...(isPandocs ? await pandocSettings(folder, files) : []),
  ];
  const settings = mergeSettings([flags, ...ours, ...theirs]);
  const { chapters } = settings.values;
  const listed = chapters
    ? await listedOutline(chapters, settings, files)
    : await tool?.outline(edition && editionName(edition));
  const outline = listed ?? (await unlistedOutline(source, files, isPandocs && theirs.length > 0));
  const word = wordOptions(settings, outline.length === 1 ? 'alone' : 'first');
  const known = new Map<string, MappedText | undefined>();
  const first = outline.find((entry) => entry.kind === 'file');
  if (first) known.set(first.path, await readMarkdown(first.path, first.at, files));
  const dialect =
    settings.values.dialect ??
    statedDialect(known.get(first?.path ?? '')?.text ?? '') ??
    tool?.dialect ??
    'markdown';
  const variables = tool?.variablesOf?.(editionName(edition ?? '')) ?? tool?.variables;
  const entries = await readEntries(outline, { ...tool, variables, dialect, source, word }, context, known);
  const bySummary = isSiteTool(tool?.dialect ?? 'markdown') && !chapters && listed !== undefined;
  const documents = entries.filter((entry) => entry.kind === 'document');
  // Under a summary, front matter describes one page of a website, unless it names an author.
  const frontMatter = bookFrontMatter(documents).filter(({ values }) => !bySummary || values.author);
  return {
    entries,
    stated: mergeSettings([settings, ...validated(frontMatter, files)]),
    layout: bySummary ? 'summary' : entries.length === 1 ? 'single' : 'files',
    unlisted: listed === undefined,
    macros: tool?.macros,
    dialect,
    source,
  };
}

async function pandocSettings(folder: string, files: BookFiles): Promise<StatedSettings[]> {
  const path = join(folder, PANDOC_TITLE);
  const title = await files.optionalText(path, LIMITS.settingsBytes);
  const layer = title ? splitFrontMatter(title, files.name(path), files.report).layer : undefined;
  return [...(await settingsFile(folder, PANDOC_METADATA, true, files)), ...validated([layer], files)];
}

/** The settings in the first of `names` that exists, as a list of one or none. */
async function settingsFile(
  folder: string,
  names: string[],
  shared: boolean,
  files: BookFiles,
): Promise<StatedSettings[]> {
  for (const path of spellingsOf(names).map((name) => join(folder, name))) {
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
export function draftEntries({ entries, stated, titlesByName, layout }: Project): Draft['entries'] {
  return entries.flatMap((entry, index): Draft['entries'] => {
    if (entry.kind === 'part' || entry.volume) return [entry];
    const { frontMatter, ...document } = entry;
    const own = frontMatter?.values.title;
    const isBooks = stated.values.title?.some(({ text }) => text === String(own).trim());
    const byName =
      (titlesByName || (layout === 'summary' && !/^(#|={3})/m.test(entry.text))) && hasText(entry)
        ? parse(entry.path).name.replace(ORDERING_NUMBER, '')
        : undefined;
    const title = document.title ?? (typeof own === 'string' && !isBooks ? own : byName);
    const lang = parseLanguage(String(frontMatter?.values.lang ?? ''));
    const bookLang = stated.values.lang ?? DEFAULT_LANGUAGE;
    // A Word file's language is often only that of its author's computer, so the settings correct the first's.
    const isForeign = entry.word
      ? index > 0 && languageOf(lang ?? bookLang) !== languageOf(bookLang)
      : lang !== bookLang;
    const lineBreaks = schema.shape['line-breaks'].safeParse(frontMatter?.values['line-breaks']).data;
    return hasText(entry) || title
      ? [{ ...document, title, lang: isForeign ? lang : undefined, lineBreaks }]
      : [];
  });
}
