import { DEFAULT_FORMATS, FORMATS } from '../formats/registry.js';
import { installedFile } from '../installation.js';
import type { FormatSet } from './format-set.js';

/** The formats that come with Codexis. */
export const INSTALLED: FormatSet = {
  formats: FORMATS,
  defaults: DEFAULT_FORMATS,
  workerScript: installedFile('worker.js'),
};
