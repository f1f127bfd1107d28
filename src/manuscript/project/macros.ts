import type { StatedSettings } from '../../config/stated.js';
import type { Macros } from '../draft.js';
import type { BookFiles } from './files.js';
import { LIMITS } from './limits.js';
import type { Project } from './project.js';
import { volumesIn } from './volumes.js';

/** How a LaTeX preamble takes in a file. Outside a comment, that is. */
const INPUT = /^[^%\n]*?\\input\s*\{([^{}\n]+)\}/gm;

/** The macros of the book's tool, its own, and then those of each of its volumes. */
export async function readMacros(
  { stated, entries, macros: ofTool = [] }: Project,
  files: BookFiles,
): Promise<Macros[]> {
  const macros = [...ofTool, ...(await statedMacros(stated, files))];
  for (const volume of volumesIn(entries))
    for (const own of await statedMacros(volume.own.stated, files)) macros.push({ ...own, volume });
  return macros;
}

/** The TeX that defines macros for all of a book: its LaTeX preamble, and then its files of macros. */
async function statedMacros({ values, placeOf }: StatedSettings, files: BookFiles): Promise<Macros[]> {
  const macros: Macros[] = [];
  for (const preamble of values['header-includes'] ?? []) {
    for (const [, name = ''] of preamble.matchAll(INPUT)) {
      const path = files.named(/\.\w+$/.test(name) ? name : `${name}.tex`, placeOf('header-includes'));
      // It may be one of TeX's own files, or for a build in another folder.
      const tex = await files.quiet().optionalText(path, LIMITS.settingsBytes);
      if (tex) macros.push({ tex });
    }
    macros.push({ tex: preamble });
  }
  for (const [index, name] of (values.macros ?? []).entries()) {
    const at = placeOf('macros', index);
    const path = files.named(name, at);
    macros.push({ tex: (await files.text(path, at)) ?? '', file: files.name(path) });
  }
  return macros;
}
