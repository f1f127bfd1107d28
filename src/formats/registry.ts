import { azw3 } from './azw3/format.js';
import { checked } from './checked.js';
import { cover } from './cover/format.js';
import { docx, submission } from './docx/format.js';
import { epub, kindleEpub } from './epub/format.js';
import type { Format } from './format.js';
import { html } from './html/format.js';
import { kfx } from './kfx/format.js';
import { listingCover } from './listing-cover/format.js';
import { mobi } from './mobi/format.js';
import { pdf } from './pdf/format.js';
import { print } from './print/format.js';

/**
 * Every format, in the order that they are listed. The cast forgets each one's type of options, which only ever go
 * from its own route to its own renderer.
 */
export const FORMATS: readonly Format[] = (
  [pdf, print, cover, epub, listingCover, html, kindleEpub, mobi, azw3, kfx, docx, submission] as Format[]
).map(checked);

export const DEFAULT_FORMATS = ['pdf', 'epub', 'html'];
