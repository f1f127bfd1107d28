// The order of an MkDocs site's pages: by `nav`, by a file that a plugin reads in each folder, or by name.
import { basename, join } from 'node:path';
import type { KeyPath } from '../../../config/stated.js';
import { diagnostic, type Source } from '../../../diagnostics/diagnostic.js';
import { capitalized } from '../../text/characters.js';
import type { BookFiles } from '../files.js';
import { MARKDOWN_FILE } from '../folder.js';
import { LIMITS } from '../limits.js';
import { fitsSteps } from '../patterns.js';
import type { MenuItem } from './navigation.js';
import { asGroup, asList, asText, readToolSettings, type ToolYaml } from './tool-project.js';

const INDEX_PAGE = /^(index|readme)\.md$/i;
const DEEPEST_FOLDER = 20;
/** An item of a Markdown list: its indent, and a link's text and target or else its own text. */
const LIST_ITEM = /^([ \t]*)(?:[-*+]|\d+\.) +(?:\[(.*)\]\((.*)\)|(.*\S))\s*$/;

/** The names of the files that order a folder. */
export interface MenuFiles {
  /** A Markdown list, for the plugin literate-nav. */
  list?: string;
  /** YAML with a `nav`, for awesome-pages or awesome-nav. */
  yaml?: string;
}

/** The entries of a menu, with the folder that their paths start from. */
interface Listing extends Pick<ToolYaml, 'placeOf'> {
  folder: string;
  depth: number;
}

export class MkDocsMenu {
  constructor(
    private readonly files: BookFiles,
    private readonly menuFiles: MenuFiles,
  ) {}

  /** `...` and patterns stand for the pages and folders that the list does not name. */
  async listed(list: unknown, key: KeyPath, listing: Listing): Promise<MenuItem[]> {
    const { folder, depth, placeOf } = listing;
    const entries = asList(list).map((entry): [string | undefined, unknown] =>
      typeof entry === 'string' ? [undefined, entry] : (Object.entries(asGroup(entry))[0] ?? ['', []]),
    );
    const items: MenuItem[] = [];
    for (const [index, [title, target]] of entries.entries()) {
      const at = placeOf([...key, index]);
      if (typeof target !== 'string')
        items.push(...section(title, await this.listed(target, [...key, index, title ?? ''], listing), at));
      else if (/^\.\.\.|^[^/:]*\*[^/]*\/?$/.test(target)) {
        const pattern = target.replace(/^\.\.\.[ |]*|\/$/g, '') || '*';
        const named = entries.map(([, other]) => asText(other, '').replace(/^\.\/|\/$/g, ''));
        const isWanted = (name: string) => !named.includes(name) && fitsSteps([name], [pattern]);
        items.push(...(await this.byName(folder, at, depth, isWanted)));
      } else if (MARKDOWN_FILE.test(target) && !target.includes('://'))
        items.push({ path: join(folder, target), title, at, children: [] });
      else {
        const pages = /:|^\//.test(target)
          ? []
          : await this.ofFolder(join(folder, target), at, depth + 1, title);
        const message = `"${title ?? target}" is not a page of this site, so it is not in the book.`;
        if (pages.length === 0) this.files.report(diagnostic('skipped-entry', message, at));
        items.push(...pages);
      }
    }
    return items;
  }

  /** The top folder's pages, or one section for a folder under it. */
  async ofFolder(folder: string, at: Source, depth: number, title?: string): Promise<MenuItem[]> {
    const names = await this.files.quiet().list(folder);
    if (!Array.isArray(names) || depth > DEEPEST_FOLDER) return [];
    const { values, placeOf } = await this.menuFile(folder, at);
    const items = values.nav
      ? await this.listed(values.nav, ['nav'], { folder, depth, placeOf })
      : await this.byName(folder, at, depth, () => true);
    const usual = capitalized(basename(folder).replace(/[-_]/g, ' '));
    return depth === 0 ? items : section(title ?? asText(values.title, usual), items, at);
  }

  private async menuFile(folder: string, at: Source): Promise<ToolYaml> {
    const { files } = this;
    const { list, yaml } = this.menuFiles;
    const read = (name?: string) => name && files.optionalText(join(folder, name), LIMITS.settingsBytes);
    const settings = await read(yaml);
    if (yaml && settings) return readToolSettings(settings, join(folder, yaml), files, true);
    const nav = lastList((await read(list)) ?? '');
    if (!list || nav.length === 0) return { values: {}, placeOf: () => at };
    const place = { file: files.name(join(folder, list)), line: 1 };
    return { values: { nav: INDEX_PAGE.test(list) ? [list, ...nav] : nav }, placeOf: () => place };
  }

  /** MkDocs's own order: the index page, the other pages by name, and then the folders. */
  private async byName(
    folder: string,
    at: Source,
    depth: number,
    isWanted: (name: string) => boolean,
  ): Promise<MenuItem[]> {
    const all = await this.files.quiet().list(folder);
    const names = Array.isArray(all) ? all.filter((name) => isWanted(name.replace(/\/$/, ''))) : [];
    const items: MenuItem[] = names
      .filter((name) => /\.md$/i.test(name) && !(name === 'README.md' && names.includes('index.md')))
      .filter((name) => name !== this.menuFiles.list || INDEX_PAGE.test(name))
      .toSorted((a, b) => Number(INDEX_PAGE.test(b)) - Number(INDEX_PAGE.test(a)))
      .map((name) => ({ path: join(folder, name), at, children: [] }));
    for (const name of names.filter((one) => one.endsWith('/') && !(depth === 0 && one === 'templates/')))
      items.push(...(await this.ofFolder(join(folder, name), at, depth + 1)));
    return items;
  }
}

/** A section that opens with an index page is that page, with the others under it. */
function section(title: string | undefined, items: MenuItem[], at: Source): MenuItem[] {
  const [first, ...rest] = items;
  if (!first) return [];
  const isIndex = INDEX_PAGE.test(basename(first.path ?? '')) && first.children.length === 0;
  return [isIndex ? { ...first, title, children: rest } : { title, at, children: items }];
}

/** The last list of a Markdown text, in the shape of `nav`. */
function lastList(text: string): unknown[] {
  let nav: unknown[] = [];
  let open: { indent: number; items: unknown[] }[] = [];
  for (const line of text.split('\n').filter((one) => one.trim())) {
    const [item, spaces = '', title, target, words = ''] = LIST_ITEM.exec(line) ?? [];
    if (!item) {
      open = /^\s/.test(line) ? open : [];
      continue;
    }
    if (open.length === 0) nav = [];
    open = open.filter(({ indent }) => indent < spaces.length);
    const items: unknown[] = target ? [target] : [];
    const entry = words.includes('*') ? words : { [title ?? words]: items };
    (open.at(-1)?.items ?? nav).push(entry);
    open.push({ indent: spaces.length, items });
  }
  return nav.map(withLoneLinks);
}

/** A link with nothing under it is a page, and not a section of one page. */
function withLoneLinks(entry: unknown): unknown {
  const [title = '', items] = Object.entries(asGroup(entry))[0] ?? [];
  if (!Array.isArray(items)) return entry;
  const isLone = items.length === 1 && typeof items[0] === 'string' && !items[0].includes('*');
  return { [title]: isLone ? items[0] : items.map(withLoneLinks) };
}
