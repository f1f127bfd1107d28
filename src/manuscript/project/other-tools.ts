import { basename, join, resolve } from 'node:path';
import type { Layer } from '../../config/stated.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { Draft } from '../draft.js';
import { lineAt } from './decode.js';
import type { BookFiles } from './files.js';
import { splitFrontMatter } from './front-matter.js';
import { LIMITS } from './limits.js';
import { type Entry, fileEntry } from './outline.js';
import { readSummary } from './summary.js';
import { readYaml } from './yaml.js';

/** A book written for mdBook or GitBook. */
interface ToolProject {
  dialect: Exclude<Draft['dialect'], 'markdown'>;
  /** The folder of its chapters. */
  source: string;
  summary: string;
  /** GitBook opens with this file even where the summary does not list it. */
  readme?: string;
  layer?: Layer;
}

/** mdBook's own preprocessors, whose work is done here too. */
const BUILT_IN = ['links', 'index'];

export async function findToolProject(folder: string, files: BookFiles): Promise<ToolProject | undefined> {
  const read = (name: string) => files.optionalText(join(folder, name), LIMITS.settingsBytes);
  const exists = async (name: string) =>
    (await files.bytes(join(folder, name), LIMITS.textBytes)) !== 'absent';
  const toml = await read('book.toml');
  if (toml !== undefined) return mdBook(toml, folder, files);
  const json = await read('book.json');
  if (json !== undefined) return gitBook(json, 'book.json', folder, files);
  const yaml = await read('.gitbook.yaml');
  if (yaml !== undefined) return gitBook(yaml, '.gitbook.yaml', folder, files);
  if (await exists('src/SUMMARY.md')) return mdBook('', folder, files);
  // Both tools read a bare summary, but GitBook demands a README. A summary without links is a chapter.
  if (!(await read('SUMMARY.md'))?.includes('](')) return undefined;
  const isGitBook = basename(folder) !== 'src' && (await exists('README.md'));
  return isGitBook ? gitBook('', 'SUMMARY.md', folder, files) : mdBook('book.src = "."', folder, files);
}

/** The entries of a project's summary. GitBook, unlike mdBook, can do without one. */
export async function summaryOutline(
  { dialect, summary, readme }: ToolProject,
  files: BookFiles,
): Promise<Entry[] | undefined> {
  const text = await (dialect === 'gitbook' ? files.optionalText(summary) : files.text(summary));
  if (text === undefined) return dialect === 'gitbook' ? undefined : [];
  const file = files.name(summary);
  const entries = readSummary(splitFrontMatter(text, file, files.report).body, summary, file, files.report);
  if (!readme || entries.some((entry) => entry.kind === 'file' && entry.path === readme)) return entries;
  const opening = await files.optionalText(readme);
  return opening === undefined ? entries : [{ ...fileEntry(readme), matter: 'front' }, ...entries];
}

async function mdBook(text: string, folder: string, files: BookFiles): Promise<ToolProject | undefined> {
  const file = files.name(join(folder, 'book.toml'));
  const placeOf = (word: string): Source => ({ file, line: lineAt(text, text.indexOf(word) + 1) });
  const { parse, TomlError } = await import('smol-toml');
  let config: Record<string, unknown>;
  try {
    config = parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.replace(/^Invalid TOML document: |\n.*/gs, '');
    files.report(diagnostic('bad-syntax', `The TOML cannot be read: ${reason}.`, { file, line: error.line }));
    return undefined;
  }
  for (const name of Object.keys(table(config.preprocessor)).filter((key) => !BUILT_IN.includes(key))) {
    const message = `The preprocessor "${name}" is not run, so what was written for it stays as it is.`;
    files.report(diagnostic('preprocessor-not-run', message, placeOf(`preprocessor.${name}`)));
  }
  const book = table(config.book);
  const { title, authors, description, language, 'text-direction': dir } = book;
  const stated = Object.entries({ title, author: authors ?? book.author, description, lang: language, dir });
  const values = Object.fromEntries(stated.filter(([, value]) => value));
  const source = resolve(folder, textOr(book.src, 'src'));
  const layer: Layer = {
    values,
    placeOf: ([key]) => placeOf(`\n${key === 'dir' ? 'text-direction' : String(key)}`),
    shared: true,
  };
  return { dialect: 'mdbook', source, summary: join(source, 'SUMMARY.md'), layer };
}

const GITBOOK_COVER = 'cover.jpg';
const GITBOOK_KEYS = ['title', 'author', 'description', 'lang', 'isbn'];

/** JSON is YAML, so one reader gives the lines of both of GitBook's files. */
async function gitBook(text: string, name: string, folder: string, files: BookFiles): Promise<ToolProject> {
  const start = { file: files.name(join(folder, name)), line: 1 };
  const { values = {}, placeOf = () => start } = readYaml(text, start, true, files.report) ?? {};
  const plugins = [values.plugins ?? []]
    .flat()
    .map(String)
    .filter((plugin) => !plugin.startsWith('-'));
  if (plugins.length > 0) {
    const message = `Plugins are not run, so what was written for them stays as it is: ${plugins.join(', ')}.`;
    files.report(diagnostic('preprocessor-not-run', message, placeOf(['plugins'])));
  }
  const source = resolve(folder, textOr(values.root, '.'));
  const structure = table(values.structure);
  const stated = Object.entries(values).filter(([key]) => GITBOOK_KEYS.includes(key));
  const listing = await files.list(folder);
  if (Array.isArray(listing) && listing.includes(GITBOOK_COVER)) stated.push(['cover-image', GITBOOK_COVER]);
  return {
    dialect: 'gitbook',
    source,
    summary: join(source, textOr(structure.summary, 'SUMMARY.md')),
    readme: join(source, textOr(structure.readme, 'README.md')),
    layer: { values: Object.fromEntries(stated), placeOf, shared: true },
  };
}

function table(value: unknown): Record<string, unknown> {
  return typeof value === 'object' ? { ...value } : {};
}

function textOr(value: unknown, usual: string): string {
  return typeof value === 'string' ? value : usual;
}
