import type { Design, PrintSettings } from '../../config/settings.js';
import { fontEnvironment } from '../../fonts/environment.js';
import type { Format } from '../format.js';

/** The paper and the binding change the cover, and nothing inside. */
export interface PrintOptions extends Omit<PrintSettings, 'paper' | 'binding' | 'spine'> {
  design: Design;
}

export const print: Format<PrintOptions> = {
  name: 'print',
  suffix: '.print.pdf',
  pdf: true,
  route: async ({ settings: { design, print } }) => ({
    needs: [],
    options: {
      design,
      bleed: print.bleed,
      color: print.color,
      standard: print.standard,
      profile: print.profile,
    },
    cost: 1.5,
  }),
  load: async () => (await import('./render.js')).renderPrint,
  loadPages: async () => (await import('./pages.js')).printPages,
  preload: async (earlier) => (await import('../../typeset/preload.js')).preloadTypesetter(earlier),
  verify: async (file, rendered) => (await import('../../stores/press.js')).flawInPressFile(file, rendered),
  environment: fontEnvironment,
};
