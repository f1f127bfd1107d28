import type { Settings } from '../../config/settings.js';
import { fontEnvironment } from '../../fonts/environment.js';
import type { Format } from '../format.js';

export type CoverOptions = Pick<Settings, 'design' | 'print'>;

export const cover: Format<CoverOptions> = {
  name: 'cover',
  suffix: '.cover.pdf',
  pdf: true,
  route: async ({ settings: { design, print } }) => ({
    needs: ['print'],
    options: { design, print },
    cost: 0.2,
  }),
  load: async () => (await import('./render.js')).renderCover,
  verify: async (file, { pages }) => (await import('../../paint/pdf/verify.js')).flawInPdf(file, pages),
  environment: fontEnvironment,
};
