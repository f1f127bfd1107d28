/** The designs of generated covers, which `paint/cover` draws. */
export const COVER_DESIGNS = [
  'label',
  'tiles',
  'sunrise',
  'cloth',
  'eclipse',
  'wreath',
  'slash',
  'peaks',
  'hills',
  'stem',
  'bands',
] as const;
export type CoverDesign = (typeof COVER_DESIGNS)[number];
