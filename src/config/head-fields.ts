/** What may stand in braces in the text of a running head. */
export const HEAD_FIELDS = ['title', 'subtitle', 'author', 'part', 'chapter', 'chapter-subtitle'] as const;
export const HEAD_FIELD = /\{([\w-]+)\}/g;
