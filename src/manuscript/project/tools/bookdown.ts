import { basename, dirname } from 'node:path';
import type { BookFiles } from '../files.js';
import { fileEntry, folderOutline } from '../outline.js';
import { readYaml } from '../yaml.js';
import { asGroup, type ToolProject } from './tool-project.js';

/** A name that starts with an underscore is for a file that others include. */
const CHAPTER_FILE = /^[^_].*\.rmd$/i;

/** The book's metadata is the front matter of its first file. */
export function bookdown(text: string, path: string, files: BookFiles): ToolProject {
  const start = { file: files.name(path), line: 1 };
  const { values = {}, placeOf = () => start } = readYaml(text, start, true, files.report) ?? {};
  const source = dirname(path);

  async function outline() {
    const stated = values['rmd-files'];
    // There may be one list for each format.
    const listed = Array.isArray(stated) ? stated : Object.values(asGroup(stated))[0];
    const at = placeOf(['rmd-files']);
    if (Array.isArray(listed)) return listed.map((name) => fileEntry(files.named(String(name), at), at));
    const goesDeeper = (values['rmd-subdir'] ?? 'false') !== 'false';
    return (await folderOutline(source, files)).filter(
      (entry) => CHAPTER_FILE.test(basename(entry.path)) && (goesDeeper || dirname(entry.path) === source),
    );
  }

  const layer = { values: { 'number-sections': 'true' }, placeOf, shared: true };
  return { dialect: 'quarto', source, layer, outline };
}
