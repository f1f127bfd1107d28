import type { Design, PrintSettings } from '../../config/settings.js';
import { fontEnvironment } from '../../fonts/environment.js';
import type { Format } from '../format.js';

/** The paper changes the spine, and nothing inside. */
export interface PrintOptions extends Omit<PrintSettings, 'paper'> {
  design: Design;
}

export const print: Format<PrintOptions> = {
  name: 'print',
  suffix: '.print.pdf',
  pdf: true,
  route: async ({ settings: { design, print } }) => ({
    needs: [],
    options: { design, bleed: print.bleed, color: print.color },
    cost: 1.5,
  }),
  load: async () => (await import('./render.js')).renderPrint,
  loadPages: async () => (await import('./pages.js')).printPages,
  preload: async () => (await import('../../typeset/preload.js')).preloadTypesetter(),
  verify: async (file, { pages }) => (await import('../../paint/pdf/verify.js')).flawInPdf(file, pages),
  environment: fontEnvironment,
};
