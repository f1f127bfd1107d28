// The theme that a book's settings choose, from the author's files or the bundled ones.
import { dirname } from 'node:path';
import type { Design } from '../../config/settings.js';
import type { StatedSettings } from '../../config/stated.js';
import { BASE_THEME, isThemeFile } from '../../config/theme/bundled.js';
import type { Theme } from '../../config/theme/schema.js';
import { bundledTheme, checkNames } from '../../config/theme/theme.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { PreparedBook } from '../manuscript.js';
import { readFonts } from './attachments.js';
import type { BookFiles } from './files.js';
import { readYaml } from './yaml.js';

interface ThemeWithFonts {
  theme: Theme;
  /** Those that the author's theme files name. */
  fonts: Design['fonts'];
  /** What the author's theme files say of pictures, and where, from the first that is extended. */
  sources: StatedSettings[];
}

/** After an error, which has been reported, it gives the base theme so that reading can go on to find others. */
export async function readTheme(
  { values, placeOf }: StatedSettings,
  usual: string,
  files: BookFiles,
  assets: PreparedBook['assets'],
): Promise<ThemeWithFonts> {
  const name = values.theme ?? usual;
  const at = placeOf('theme');
  // A flag is the user's own word, so its file may lie outside the book's root, with what that names beside it.
  const reach = at || !isThemeFile(name) ? files : await files.rootedAt(dirname(files.named(name, at)));
  return readChain(name, at, reach, assets, []);
}

async function readChain(
  name: string,
  at: Source | undefined,
  files: BookFiles,
  assets: PreparedBook['assets'],
  extending: readonly string[],
): Promise<ThemeWithFonts> {
  const bundled = (chosen: string) => ({ theme: bundledTheme(chosen), fonts: { fallback: [] }, sources: [] });
  if (!isThemeFile(name)) return bundled(name);
  const path = files.named(name, at);
  if (extending.includes(path)) {
    files.report(diagnostic('bad-setting', `The theme ${files.name(path)} extends itself.`, at));
    return bundled(BASE_THEME);
  }
  const text = await files.text(path, at);
  const layer =
    text === undefined ? text : readYaml(text, { file: files.name(path), line: 1 }, false, files.report);
  const { validateThemeFile } = await import('../../config/theme/validate.js');
  const file = layer && validateThemeFile(layer, files.report);
  if (!layer || !file) return bundled(BASE_THEME);

  const placeOf: StatedSettings['placeOf'] = (...key) => layer.placeOf(key);
  const parent = await readChain(file.extends ?? BASE_THEME, placeOf('extends'), files, assets, [
    ...extending,
    path,
  ]);
  const theme = [...parent.theme, file];
  checkNames(theme, layer.placeOf, files.report);
  const own = await readFonts({ values: { fonts: file.fonts }, placeOf }, files, assets);
  const values = { 'chapter-opener': file['chapter-opener'], 'scene-break': file['scene-break'] };
  return { theme, fonts: fontsOver(own, parent.fonts), sources: [...parent.sources, { values, placeOf }] };
}

export function fontsOver(later: Design['fonts'], earlier: Design['fonts']): Design['fonts'] {
  return {
    body: later.body ?? earlier.body,
    heading: later.heading ?? earlier.heading,
    code: later.code ?? earlier.code,
    fallback: [...later.fallback, ...earlier.fallback],
  };
}
