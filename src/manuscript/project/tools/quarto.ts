import { dirname, join } from 'node:path';
import { isGroup, type KeyPath } from '../../../config/stated.js';
import { diagnostic } from '../../../diagnostics/diagnostic.js';
import { cellOptionsIn } from '../documents.js';
import type { BookFiles } from '../files.js';
import { MARKDOWN_FILE } from '../folder.js';
import { LIMITS } from '../limits.js';
import { type Entry, type FileEntry, fileEntry } from '../outline.js';
import { readProfiles } from './quarto-profiles.js';
import { includedMacros } from './tool-macros.js';
import {
  asGroup,
  asList,
  asText,
  picked,
  readToolSettings,
  type ToolProject,
  type ToolYaml,
  valueAt,
} from './tool-project.js';

const BOOK_KEYS = ['title', 'subtitle', 'author', 'date', 'description', 'cover-image', 'isbn', 'publisher'];

/** Settings that Quarto takes at the top of its file. */
const TOP_KEYS = ['lang', 'number-sections', 'bibliography', 'csl', 'nocite', 'resource-path'];

function ourSettings({ values }: ToolYaml): Record<string, unknown> {
  return { ...picked(values, TOP_KEYS), ...picked(asGroup(values.book), BOOK_KEYS) };
}

/** Where Quarto keeps one of our settings. */
const inQuarto = (key: KeyPath) => (BOOK_KEYS.includes(String(key[0])) ? ['book', ...key] : key);

/** A profile changes only the keys that it states, however deep they lie. */
function merged(own: unknown, profile: unknown): unknown {
  if (!isGroup(own) || !isGroup(profile)) return profile;
  const changed = Object.entries(profile).map(([key, value]) => [key, merged(valueAt(own, key), value)]);
  return { ...own, ...Object.fromEntries(changed) };
}

export async function quarto(text: string, path: string, files: BookFiles): Promise<ToolProject> {
  const { values, placeOf } = readToolSettings(text, path, files);
  const variablesPath = join(dirname(path), '_variables.yml');
  const variables = (await files.optionalText(variablesPath, LIMITS.settingsBytes)) ?? '';
  const filters = asList(values.filters).map((filter) => asText(valueAt(filter, 'path') ?? filter, ''));
  if (filters.length > 0) {
    const message = `Quarto's filters are not run, so what was written for them stays as it is: ${filters.join(', ')}.`;
    files.report(diagnostic('preprocessor-not-run', message, placeOf(['filters'])));
  }
  const named = readToolSettings(variables, variablesPath, files).values;

  const profiles = await readProfiles(dirname(path), files);

  function entriesOf(from: ToolYaml, item: unknown, key: KeyPath, role?: FileEntry['role']): Entry[] {
    if (Array.isArray(item)) return item.flatMap((one, index) => entriesOf(from, one, [...key, index], role));
    const at = from.placeOf(key);
    const { part, chapters, file, href } = asGroup(item);
    const name = asText(part ?? file ?? href ?? item, '');
    const inside = chapters ? entriesOf(from, chapters, [...key, 'chapters'], role) : [];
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

  /** A profile's lists are added to the project's. */
  async function outline(edition = '') {
    const profile = profiles.get(edition);
    const sources = [{ values, placeOf }, ...(profile ? [profile] : [])];
    const listed = (name: string, role?: FileEntry['role']) => {
      const [own = [], added = []] = sources.map((from) =>
        entriesOf(from, valueAt(from.values, 'book', name), ['book', name], role),
      );
      const nameOf = (entry: Entry) => (entry.kind === 'file' ? entry.path : entry.title);
      return [...own, ...added.filter((entry) => !own.some((other) => nameOf(other) === nameOf(entry)))];
    };
    const hasChapters = sources.some((from) => valueAt(from.values, 'book', 'chapters'));
    return hasChapters ? [...listed('chapters'), ...listed('appendices', 'appendix')] : undefined;
  }
  const editions = Object.fromEntries([...profiles].map(([name, profile]) => [name, ourSettings(profile)]));
  return {
    dialect: 'quarto',
    source: dirname(path),
    layer: {
      values: {
        'number-sections': 'true',
        ...ourSettings({ values, placeOf }),
        ...(profiles.size > 0 && { editions }),
      },
      placeOf: (key) => {
        const profile = key[0] === 'editions' ? profiles.get(String(key[1])) : undefined;
        return profile ? profile.placeOf(inQuarto(key.slice(2))) : placeOf(inQuarto(key));
      },
      shared: true,
    },
    options: { cells: cellOptionsIn(values) },
    variablesOf(edition) {
      const meta = asGroup(merged(values, profiles.get(edition)?.values ?? {}));
      return { var: named, meta: { ...meta, ...asGroup(meta.book) } };
    },
    macros: await includedMacros(values, dirname(path), files),
    outline,
  };
}
