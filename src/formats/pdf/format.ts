import type { Design } from '../../config/settings.js';
import { fontEnvironment } from '../../fonts/environment.js';
import type { Format } from '../format.js';

export const pdf: Format<Design> = {
  name: 'pdf',
  suffix: '.pdf',
  pdf: true,
  route: async ({ settings }) => ({ needs: [], options: settings.design, cost: 1.5 }),
  load: async () => (await import('./render.js')).renderPdf,
  loadPages: async () => (await import('./pages.js')).screenPages,
  likelyRequests: async (book, design) => (await import('./pictures.js')).likelyRequests(book, design),
  preload: async (earlier) => (await import('../../typeset/preload.js')).preloadTypesetter(earlier),
  verify: async (file, { pages }) => (await import('../../paint/pdf/verify.js')).flawInPdf(file, pages),
  environment: fontEnvironment,
};
