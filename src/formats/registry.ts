import { azw3 } from './azw3/format.js';
import { epub, kindleEpub } from './epub/format.js';
import type { Format } from './format.js';
import { html } from './html/format.js';
import { mobi } from './mobi/format.js';

/** Every format, in the order that `all` builds and lists them. */
export const FORMATS: readonly Format[] = [epub, html, kindleEpub, mobi, azw3];

export const DEFAULT_FORMATS = ['epub', 'html'];
