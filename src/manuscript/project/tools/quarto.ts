import { dirname, join } from 'node:path';
import type { KeyPath } from '../../../config/stated.js';
import { diagnostic } from '../../../diagnostics/diagnostic.js';
import { cellOptionsIn } from '../documents.js';
import type { BookFiles } from '../files.js';
import { MARKDOWN_FILE } from '../folder.js';
import { LIMITS } from '../limits.js';
import { type Entry, type FileEntry, fileEntry } from '../outline.js';
import {
  asGroup,
  asList,
  asText,
  picked,
  readToolSettings,
  type ToolProject,
  valueAt,
} from './tool-project.js';

const BOOK_KEYS = ['title', 'subtitle', 'author', 'date', 'description', 'cover-image', 'isbn', 'publisher'];

/** Settings that Quarto takes at the top of its file. */
const TOP_KEYS = ['lang', 'number-sections', 'bibliography', 'csl', 'nocite', 'resource-path'];

export async function quarto(text: string, path: string, files: BookFiles): Promise<ToolProject> {
  const { values, placeOf } = readToolSettings(text, path, files);
  const variablesPath = join(dirname(path), '_variables.yml');
  const variables = (await files.optionalText(variablesPath, LIMITS.settingsBytes)) ?? '';
  const filters = asList(values.filters).map((filter) => asText(valueAt(filter, 'path') ?? filter, ''));
  if (filters.length > 0) {
    const message = `Quarto's filters are not run, so what was written for them stays as it is: ${filters.join(', ')}.`;
    files.report(diagnostic('preprocessor-not-run', message, placeOf(['filters'])));
  }
  const book = asGroup(values.book);

  function entriesOf(item: unknown, key: KeyPath, role?: FileEntry['role']): Entry[] {
    if (Array.isArray(item)) return item.flatMap((one, index) => entriesOf(one, [...key, index], role));
    const at = placeOf(key);
    const { part, chapters, file, href } = asGroup(item);
    const name = asText(part ?? file ?? href ?? item, '');
    const inside = chapters ? entriesOf(chapters, [...key, 'chapters'], role) : [];
    if (MARKDOWN_FILE.test(name) || /\.\w+$/.test(part ? '' : name))
      return [
        {
          ...fileEntry(files.named(name, at), at),
          role: part ? 'part' : role,
          outsideParts: key.length <= 3,
        },
        ...inside,
      ];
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
        ...picked(values, TOP_KEYS),
        ...picked(book, BOOK_KEYS),
      },
      placeOf: (key) => placeOf(BOOK_KEYS.includes(String(key[0])) ? ['book', ...key] : key),
      shared: true,
    },
    options: { cells: cellOptionsIn(values) },
    variables: {
      var: readToolSettings(variables, variablesPath, files).values,
      meta: { ...values, ...book },
    },
    outline,
  };
}
