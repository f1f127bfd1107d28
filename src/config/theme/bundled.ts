import { readFileSync } from 'node:fs';
import { installedFile } from '../../installation.js';
import type { ThemeFile } from './schema.js';

/** What every theme extends in the end. It cannot be chosen. */
export const BASE_THEME = 'base';

/** The files of `themes/` by name, which the build has parsed and validated to spare each run the work. */
export const BUNDLED_THEMES: Record<string, ThemeFile> = JSON.parse(
  readFileSync(installedFile('themes.json'), 'utf8'),
);

export const THEME_NAMES: string[] = Object.keys(BUNDLED_THEMES).filter((name) => name !== BASE_THEME);

export function isThemeFile(name: string): boolean {
  return /\.ya?ml$/i.test(name);
}
