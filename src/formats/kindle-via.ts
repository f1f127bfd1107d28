import type { RouteOption } from './choices.js';

export interface KindleChoices {
  /** How AZW3 and KFX are made. By default it is `auto`: by Calibre where that can, and otherwise built in. */
  kindleVia?: 'auto' | 'calibre' | 'builtin';
}

export const KINDLE_VIA: RouteOption = {
  name: 'kindleVia',
  flag: '--kindle-via <route>',
  description: 'how AZW3 and KFX are made',
  values: ['auto', 'calibre', 'builtin'],
  builtin: 'builtin',
};
