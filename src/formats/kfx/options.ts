import type { RouteOption } from '../choices.js';
import { KINDLE_VIA } from '../kindle-via.js';

export interface KfxChoices {
  /** How KFX is made, whatever `kindleVia` says. `auto` is by Calibre where that has a plugin that works, and otherwise built in. */
  kfxVia?: 'auto' | 'calibre' | 'builtin';
}

export const KFX_VIA: RouteOption = {
  ...KINDLE_VIA,
  name: 'kfxVia',
  flag: '--kfx-via <route>',
  description: 'how KFX is made, whatever --kindle-via says',
};
