// Jupyter Book 1, with `_toc.yml` and `_config.yml`, and its successor mystmd, with `myst.yml`.

import { dirname, join, relative, sep } from 'node:path';
import type { KeyPath } from '../../../config/stated.js';
import { diagnostic } from '../../../diagnostics/diagnostic.js';
import { macrosIn } from '../../dialects/myst/macros.js';
import type { BookFiles } from '../files.js';
import { filesUnder } from '../folder.js';
import { LIMITS } from '../limits.js';
import type { Entry } from '../outline.js';
import { fitsSteps } from '../patterns.js';
import { type MenuItem, menuOutline } from './navigation.js';
import {
  asGroup,
  asList,
  asText,
  mappedLayer,
  readToolSettings,
  type ToolProject,
  type ToolYaml,
  valueAt,
} from './tool-project.js';

const PAGE = /\.(md|ipynb)$/i;
/** Pages that the tools read, and Codexis does not. */
const OTHER_PAGE = /\.(rst|tex|py)$/i;
/** The keys under which the formats of the table of contents list the entries of an entry. */
const NESTING_KEYS = ['parts', 'chapters', 'sections', 'entries', 'subtrees', 'children', 'appendices'];

export async function jupyterBook(text: string, path: string, files: BookFiles): Promise<ToolProject> {
  const source = dirname(path);
  const settingsPath = join(source, '_config.yml');
  const settings = (await files.optionalText(settingsPath, LIMITS.settingsBytes)) ?? '';
  const config = readToolSettings(settings, settingsPath, files);
  const toc = readToc(text, path, files);
  const layer = mappedLayer(config, {
    title: ['title'],
    author: ['author'],
    description: ['description'],
    lang: ['sphinx', 'config', 'lang'],
    bibliography: ['bibtex-bibfiles'],
  });
  const { copyright } = config.values;
  if (typeof copyright === 'string') layer.values.rights = `© ${copyright}`;
  const isNumbered = /^[ -]*numbered: *(true|[1-9])/im.test(text);
  if (isNumbered) layer.values['number-sections'] = 'true';
  const substitutions =
    valueAt(config.values, 'parse', 'myst-substitutions') ??
    valueAt(config.values, 'sphinx', 'config', 'myst-substitutions');
  return {
    dialect: 'myst',
    source,
    layer,
    options: { macros: macrosIn(settings) },
    variables: asGroup(substitutions),
    outline: () => tocOutline(toc, source, files),
  };
}

export async function myst(text: string, path: string, files: BookFiles): Promise<ToolProject> {
  const source = dirname(path);
  const config = readToolSettings(text, path, files);
  const project = asGroup(config.values.project);
  const keys = ['title', 'subtitle', 'author', 'date', 'description', 'keywords', 'bibliography'];
  const layer = mappedLayer(config, {
    ...Object.fromEntries(keys.map((key) => [key, ['project', key]])),
    title: [project.title ? 'project' : 'site', 'title'],
    rights: ['project', 'copyright'],
  });
  const { numbering } = project;
  if ([numbering, valueAt(numbering, 'headings'), valueAt(numbering, 'title')].includes('true'))
    layer.values['number-sections'] = 'true';
  // mystmd reads every BibTeX file of the project unless it is told which.
  const all = await filesUnder(source, files.quiet());
  const fromSource = (file: string) => relative(source, file).replaceAll(sep, '/');
  const bibliographies = all.filter((file) => file.endsWith('.bib')).map(fromSource);
  if (bibliographies.length > 0) layer.values.bibliography ??= bibliographies;

  async function outline() {
    if (project.toc) {
      const [root, ...rest] = await menuOf(project.toc, ['project', 'toc'], { toc: config, source, files });
      return bookOutline(root, rest);
    }
    const older = await files.optionalText(join(source, '_toc.yml'), LIMITS.settingsBytes);
    if (older !== undefined)
      return tocOutline(readToc(older, join(source, '_toc.yml'), files), source, files);
    const at = config.placeOf(['project']);
    const isExcluded = (file: string) =>
      asList(project.exclude).some((pattern) =>
        fitsSteps(fromSource(file).split('/'), String(pattern).split('/')),
      );
    const pages = all.filter((file) => PAGE.test(file) && !isExcluded(file));
    return menuOutline(pages.map((file) => ({ path: file, at, children: [] })));
  }
  return { dialect: 'myst', source, layer, options: { macros: macrosIn(text) }, outline };
}

/** The oldest form is a list, whose first file is the root. It is read as the value of a key. */
function readToc(text: string, path: string, files: BookFiles): ToolYaml {
  if (!/^(\s*#.*\n|\s*\n)*- /.test(text)) return readToolSettings(text, path, files);
  const { values, placeOf } = readToolSettings(`list:\n${text}`, path, files);
  return { values, placeOf: (key) => ({ ...placeOf(key), line: Math.max(1, placeOf(key).line - 1) }) };
}

async function tocOutline(toc: ToolYaml, source: string, files: BookFiles): Promise<Entry[]> {
  const context = { toc, source, files };
  if (toc.values.list) {
    const [root, ...rest] = await menuOf(toc.values.list, ['list'], context);
    return bookOutline(root, rest);
  }
  const [root] = await menuOf({ file: toc.values.root }, ['root'], context);
  const items = await childrenOf(toc.values, [], context);
  const parts = asList(toc.values.parts).map(asGroup);
  const isNumbered = (group: unknown) => /^(true|[1-9])$/i.test(asText(valueAt(group, 'numbered'), ''));
  // Where only some parts ask for numbers, the others have none.
  const plain = parts.some(isNumbered)
    ? parts.filter((part) => !isNumbered(part)).map(({ caption }) => caption)
    : [];
  return bookOutline(
    root,
    items.map((item) => ({ ...item, unnumbered: !item.path && plain.includes(item.title) })),
  );
}

/** The root is the site's first page, which stands before the chapters. */
function bookOutline(root: MenuItem | undefined, items: MenuItem[]): Entry[] {
  const chapters = [...(root?.path ? root.children : root ? [root] : []), ...items];
  const opening = root?.path ? menuOutline([{ ...root, children: [] }]) : [];
  return [
    ...opening.map((entry) => ({ ...entry, ...(chapters.length > 0 && { matter: 'front' as const }) })),
    ...menuOutline(chapters.map((item) => ({ ...item, isPart: !item.path }))),
  ];
}

interface Context {
  toc: ToolYaml;
  source: string;
  files: BookFiles;
}

async function childrenOf(
  entry: Record<string, unknown>,
  key: KeyPath,
  context: Context,
): Promise<MenuItem[]> {
  const children: MenuItem[] = [];
  for (const name of NESTING_KEYS) {
    const items = await menuOf(entry[name], [...key, name], context);
    children.push(
      ...items.map((item) => (name === 'appendices' ? { ...item, role: 'appendix' as const } : item)),
    );
  }
  return children;
}

async function menuOf(list: unknown, key: KeyPath, context: Context): Promise<MenuItem[]> {
  const { toc, source, files } = context;
  const items: MenuItem[] = [];
  for (const [index, entry] of asList(list).map(asGroup).entries()) {
    const at = toc.placeOf([...key, index]);
    const title = asText(entry.title ?? entry.caption ?? entry.part, '') || undefined;
    const children = await childrenOf(entry, [...key, index], context);
    const pattern = asText(entry.glob ?? entry.pattern, '').replace(/^\.\//, '');
    const path =
      typeof entry.file === 'string' ? await pageFile(join(source, entry.file.trim()), files) : undefined;
    const skip = (why: string) =>
      files.report(diagnostic('skipped-entry', `${why}, so it is not in the book.`, at));
    if (pattern) {
      const fits = (file: string) => fitsSteps(relative(source, file).split(sep), pattern.split('/'));
      const pages = (await filesUnder(source, files.quiet())).filter((file) => PAGE.test(file));
      const listed = new Set(items.map((item) => item.path));
      const matching = pages.filter(
        (file) => !listed.has(file) && (fits(file) || fits(file.replace(PAGE, ''))),
      );
      items.push(...matching.map((file) => ({ path: file, at, children: [] })));
    } else if (entry.url) skip(`"${title ?? entry.url}" is on the web`);
    else if (entry.hidden === 'true') continue;
    else if (path && !OTHER_PAGE.test(path)) items.push({ path, title, at, children });
    else {
      if (path) skip(`${files.name(path)} is neither Markdown nor a notebook`);
      items.push(...(title && children.length > 0 ? [{ title, at, children }] : children));
    }
  }
  return items;
}

/** An entry may leave out its file's extension. */
async function pageFile(path: string, files: BookFiles): Promise<string> {
  if (PAGE.test(path)) return path;
  for (const candidate of ['.md', '.ipynb', '.Rmd', '.rst', '.py', ''].map((extension) => path + extension))
    if ((await files.quiet().list(candidate)) === 'file') return candidate;
  return `${path}.md`;
}
