import type { Settings } from '../../config/settings.js';
import { fontEnvironment } from '../../fonts/environment.js';
import type { Format } from '../format.js';

export type CoverOptions = Pick<Settings, 'design' | 'print' | 'cover' | 'store'>;

export const cover: Format<CoverOptions> = {
  name: 'cover',
  suffix: '.cover.pdf',
  pdf: true,
  route: async ({ settings: { design, print, cover, store } }) => ({
    needs: ['print'],
    options: { design, print, cover, store },
    cost: 0.2,
  }),
  load: async () => (await import('./render.js')).renderCover,
  loadCover: async () => (await import('./sheet.js')).coverSheet,
  verify: async (file, rendered) => (await import('../../stores/press.js')).flawInPressFile(file, rendered),
  environment: fontEnvironment,
};
