import { resolveDesign } from '../../src/config/resolve.js';
import { bundledTheme } from '../../src/config/theme/theme.js';

/** A bundled theme under some settings, as `codexis.yaml` would give them once read. */
export const designOf = (theme = 'novel', values = {}) =>
  resolveDesign(bundledTheme(theme), values, { fallback: [] });

export const NOVEL = designOf();
