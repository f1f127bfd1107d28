import type { RouteOption } from '../choices.js';

export interface KfxChoices {
  /** How KFX is made. By default it is `auto`: by Calibre where that has a plugin for it, and otherwise built in. */
  kfxVia?: 'auto' | 'calibre' | 'builtin';
}

export const KFX_VIA: RouteOption = {
  name: 'kfxVia',
  flag: '--kfx-via <route>',
  description: 'how KFX is made',
  values: ['auto', 'calibre', 'builtin'],
  builtin: 'builtin',
};
