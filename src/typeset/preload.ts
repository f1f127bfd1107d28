import { bundledFace } from '../fonts/bundled.js';
import { loadHyphenation } from './inline/hyphenation.js';

/** Opens what most books are set with, and has HarfBuzz compiled by shaping a word. */
export function preloadTypesetter(): void {
  loadHyphenation(['en']);
  bundledFace('serif').shape('office', { features: [], lang: 'en', rtl: false });
}
