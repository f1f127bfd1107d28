import { fontEnvironment } from '../../fonts/environment.js';
import { type MarkupOptions, markupOptions } from '../../markup/options.js';
import type { Format } from '../format.js';

export const html: Format<MarkupOptions> = {
  name: 'html',
  suffix: '.html',
  quick: true,
  route: async ({ settings }) => ({ needs: [], options: markupOptions(settings), cost: 0.1 }),
  load: async () => (await import('./render.js')).renderHtml,
  verify: async (file) => (await import('./verify.js')).flawInHtml(file),
  environment: fontEnvironment,
};
