import type { Design, Settings } from '../../config/settings.js';
import { fontEnvironment } from '../../fonts/environment.js';
import { type MarkupOptions, markupOptions } from '../../markup/options.js';
import type { Format } from '../format.js';

export interface EpubOptions extends MarkupOptions {
  profile: 'epub' | 'kindle';
  /** The whole design, since a typographic cover follows the printed book's. */
  coverDesign: Design;
  /** Present for a store that wants an EPUB of its own. */
  store?: 'kdp' | 'apple';
}

const optionsFor = (settings: Settings, profile: EpubOptions['profile']): EpubOptions => ({
  ...markupOptions(settings),
  coverDesign: settings.design,
  profile,
  ...(profile === 'epub' &&
    (settings.store === 'kdp' || settings.store === 'apple') && { store: settings.store }),
});

/** At KDP an SVG costs the book its Enhanced Typesetting, and a Kindle may not show MathML. */
export function isForKindle({ profile, store }: EpubOptions): boolean {
  return profile === 'kindle' || store === 'kdp';
}

const likelyRequests: Format<EpubOptions>['likelyRequests'] = async (book, options) =>
  (await import('../../markup/media.js')).screenRequests(book, isForKindle(options) ? 'kindle' : 'epub');
const load = async () => (await import('./render.js')).renderEpub;
const verify = async (file: Buffer) => (await import('./verify.js')).flawInEpub(file);
const preload = async () => {
  await import('./packager.js');
  await (await import('../../paint/cover-image.js')).preloadCover();
};

export const epub: Format<EpubOptions> = {
  name: 'epub',
  suffix: '.epub',
  quick: true,
  alsoReads: ({ ebook }) => (ebook.pageList ? ['print'] : []),
  route: async ({ settings }) => ({
    needs: settings.ebook.pageList ? ['print'] : [],
    options: optionsFor(settings, 'epub'),
    cost: 0.4,
  }),
  load,
  verify,
  likelyRequests,
  preload,
  environment: fontEnvironment,
};

/** What converters are given: only PNG and JPEG, mathematics as pictures, and simple CSS. */
export const kindleEpub: Format<EpubOptions> = {
  name: 'kindle-epub',
  suffix: '.kindle.epub',
  internal: true,
  route: async ({ settings }) => ({ needs: [], options: optionsFor(settings, 'kindle'), cost: 0.4 }),
  load,
  verify,
  likelyRequests,
  preload,
  environment: fontEnvironment,
};
