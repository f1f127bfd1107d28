/** The designs of generated covers, which `paint/cover` draws. */
export const COVER_DESIGNS = ['label', 'tiles', 'sunrise'] as const;
export type CoverDesign = (typeof COVER_DESIGNS)[number];
