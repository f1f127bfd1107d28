import { readFileSync } from 'node:fs';
import { installedFile } from '../../installation.js';

/** What every theme extends in the end. It cannot be chosen. */
export const BASE_THEME = 'base';

/** The files of `themes/` by name, which the build has turned from YAML into JSON to spare each run the parsing. */
export const BUNDLED_THEMES: Record<string, Record<string, unknown>> = JSON.parse(
  readFileSync(installedFile('themes.json'), 'utf8'),
);

export const THEME_NAMES = Object.keys(BUNDLED_THEMES).filter((name) => name !== BASE_THEME);

export function isThemeFile(name: string): boolean {
  return /\.ya?ml$/i.test(name);
}
