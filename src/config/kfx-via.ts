export const KFX_ROUTES = ['auto', 'calibre', 'builtin'] as const;

export type KfxVia = (typeof KFX_ROUTES)[number];
