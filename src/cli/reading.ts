import { THEMES } from '../config/themes.js';
import { parseTrim, TRIM_FORMS } from '../config/trim.js';
import type { ReadOptions } from '../manuscript/manuscript.js';
import { decoderFor } from '../manuscript/project/decode.js';
import { UsageError } from './exit.js';

/** Refuses a reading flag whose value could suit no book. */
export async function checkReadingFlags({ trim, theme, encoding }: ReadOptions): Promise<void> {
  if (trim !== undefined && !parseTrim(trim))
    throw new UsageError(`--trim takes ${TRIM_FORMS}, not "${trim}".`);
  if (theme !== undefined && !Object.hasOwn(THEMES, theme.toLowerCase())) {
    throw new UsageError(
      `There is no theme called "${theme}". Choose from ${Object.keys(THEMES).join(', ')}.`,
    );
  }
  if (encoding !== undefined && !(await decoderFor(encoding))) {
    throw new UsageError(`--encoding takes a label such as utf-8 or windows-1252, not "${encoding}".`);
  }
}
