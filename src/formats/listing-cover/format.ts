import { fontEnvironment } from '../../fonts/environment.js';
import { EBOOK_STORES } from '../../stores/rules.js';
import type { Format } from '../format.js';

/** The picture that a store asks for beside the EPUB, to show on the book's page. */
export const listingCover: Format = {
  name: 'listing-cover',
  suffix: '.cover.jpg',
  internal: true,
  quick: true,
  goesWith: (formats, store) => formats.includes('epub') && EBOOK_STORES.includes(store),
  route: async () => ({ needs: ['epub'], options: {}, cost: 0.05 }),
  load: async () => (await import('./render.js')).renderListingCover,
  verify: async (file) => (file.subarray(-2).toString('hex') === 'ffd9' ? undefined : 'is cut short'),
  environment: fontEnvironment,
};
