import { dirname, join, resolve } from 'node:path';
import { diagnostic } from '../../../diagnostics/diagnostic.js';
import type { BookFiles } from '../files.js';
import { type Entry, fileEntry, isListed } from '../outline.js';
import { summaryOutline } from '../summary.js';
import { asGroup, asText, picked, readToolSettings, type ToolProject } from './tool-project.js';

const COVER = 'cover.jpg';
const KEYS = ['title', 'author', 'description', 'lang', 'isbn'];

/** JSON is YAML, so one reader gives the lines of both of GitBook's files. */
export async function gitBook(text: string, path: string, files: BookFiles): Promise<ToolProject> {
  const { values, placeOf } = readToolSettings(text, path, files);
  const plugins = [values.plugins ?? []]
    .flat()
    .map(String)
    .filter((plugin) => !plugin.startsWith('-'));
  if (plugins.length > 0) {
    const message = `Plugins are not run, so what was written for them stays as it is: ${plugins.join(', ')}.`;
    files.report(diagnostic('preprocessor-not-run', message, placeOf(['plugins'])));
  }
  const listing = await files.list(dirname(path));
  const cover = Array.isArray(listing) && listing.includes(COVER) ? { 'cover-image': COVER } : {};
  const source = resolve(dirname(path), asText(values.root, '.'));
  const { summary, readme } = asGroup(values.structure);
  return {
    dialect: 'gitbook',
    source,
    layer: { values: { ...picked(values, KEYS), ...cover }, placeOf, shared: true },
    outline: () =>
      outline(join(source, asText(summary, 'SUMMARY.md')), join(source, asText(readme, 'README.md')), files),
  };
}

/** GitBook can do without a summary, and opens with its README even where the summary does not list it. */
async function outline(summary: string, readme: string, files: BookFiles): Promise<Entry[] | undefined> {
  const text = await files.optionalText(summary);
  if (text === undefined) return undefined;
  const entries = summaryOutline(text, summary, files);
  if ((await files.optionalText(readme)) === undefined || (await isListed(readme, entries, files)))
    return entries;
  return [{ ...fileEntry(readme), matter: 'front' }, ...entries];
}
