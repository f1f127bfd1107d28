import type { RouteOption } from '../choices.js';

export interface KfxChoices {
  /** How KFX is made, whatever `kindleVia` says. `auto` is by Calibre where that has a plugin that works, and otherwise built in. */
  kfxVia?: 'auto' | 'calibre' | 'builtin';
}

export const KFX_VIA: RouteOption = {
  name: 'kfxVia',
  flag: '--kfx-via <route>',
  description: 'how KFX is made, whatever --kindle-via says',
  values: ['auto', 'calibre', 'builtin'],
  builtin: 'builtin',
};
