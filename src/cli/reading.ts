import { isThemeFile, THEME_NAMES } from '../config/theme/bundled.js';
import { parseTrim, TRIM_FORMS } from '../config/trim.js';
import type { ReadOptions } from '../manuscript/manuscript.js';
import { decoderFor } from '../manuscript/project/decode.js';
import { UsageError } from './exit.js';

/** Refuses a reading flag whose value could suit no book. */
export async function checkReadingFlags({ trim, theme, encoding }: ReadOptions): Promise<void> {
  if (trim !== undefined && !parseTrim(trim))
    throw new UsageError(`--trim takes ${TRIM_FORMS}, not "${trim}".`);
  if (theme !== undefined && !isThemeFile(theme) && !THEME_NAMES.includes(theme.toLowerCase())) {
    throw new UsageError(
      `There is no theme called "${theme}". Choose from ${THEME_NAMES.join(', ')}, or name a .yaml file.`,
    );
  }
  if (encoding !== undefined && !(await decoderFor(encoding))) {
    throw new UsageError(`--encoding takes a label such as utf-8 or windows-1252, not "${encoding}".`);
  }
}
