import { bundledFace } from '../fonts/bundled.js';
import { type ReadAhead, readLayoutsAhead } from './cache/last-layouts.js';
import { loadHyphenation } from './inline/hyphenation.js';

/** Opens what most books are set with, has HarfBuzz compiled by shaping a word, and reads the book's last layouts. */
export async function preloadTypesetter(earlier?: ReadAhead): Promise<void> {
  loadHyphenation(['en']);
  bundledFace('serif').shape('office', { features: [], lang: 'en', rtl: false });
  if (earlier) await readLayoutsAhead(earlier);
}
