// Loaded only for an author's own theme file, since its schema is slow to build.
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { faultsIn, type Layer } from '../stated.js';
import { type ThemeFile, themeSchema } from './schema.js';

/** Nothing when a value is not valid. Each such is reported at its line. */
export function validateThemeFile({ values, placeOf }: Layer, report: Report): ThemeFile | undefined {
  const result = themeSchema.safeParse(values, { reportInput: true });
  for (const { path, message, hint } of result.success ? [] : faultsIn(result.error)) {
    report(diagnostic('bad-setting', message, placeOf(path), hint));
  }
  return result.data;
}
