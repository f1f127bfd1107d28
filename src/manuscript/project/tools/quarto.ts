import { dirname } from 'node:path';
import type { KeyPath } from '../../../config/stated.js';
import type { BookFiles } from '../files.js';
import { MARKDOWN_FILE } from '../folder.js';
import { type Entry, type FileEntry, fileEntry } from '../outline.js';
import { readYaml } from '../yaml.js';
import { asGroup, asText, picked, type ToolProject } from './tool-project.js';

const BOOK_KEYS = ['title', 'subtitle', 'author', 'date', 'description', 'cover-image', 'isbn', 'publisher'];

export function quarto(text: string, path: string, files: BookFiles): ToolProject {
  const start = { file: files.name(path), line: 1 };
  const { values = {}, placeOf = () => start } = readYaml(text, start, true, files.report) ?? {};
  const book = asGroup(values.book);

  function entriesOf(item: unknown, key: KeyPath, role?: FileEntry['role']): Entry[] {
    if (Array.isArray(item)) return item.flatMap((one, index) => entriesOf(one, [...key, index], role));
    const at = placeOf(key) ?? start;
    const { part, chapters, file, href } = asGroup(item);
    const name = asText(part ?? file ?? href ?? item, '');
    const inside = chapters ? entriesOf(chapters, [...key, 'chapters'], role) : [];
    if (MARKDOWN_FILE.test(name) || /\.\w+$/.test(part ? '' : name))
      return [{ ...fileEntry(files.named(name, at), at), role: part ? 'part' : role }, ...inside];
    // What is neither a file nor a part is a separator in the site's menu.
    return part ? [{ kind: 'part', title: name, at, depth: 0 }, ...inside] : inside;
  }

  const outline = async () =>
    book.chapters
      ? [
          ...entriesOf(book.chapters, ['book', 'chapters']),
          ...entriesOf(book.appendices, ['book', 'appendices'], 'appendix'),
        ]
      : undefined;
  return {
    dialect: 'quarto',
    source: dirname(path),
    layer: {
      values: {
        'number-sections': 'true',
        ...picked(values, ['lang', 'number-sections']),
        ...picked(book, BOOK_KEYS),
      },
      placeOf: (key) => placeOf(BOOK_KEYS.includes(String(key[0])) ? ['book', ...key] : key),
      shared: true,
    },
    outline,
  };
}
