/** Found in a book's text. */
export const CONTENT_CODES = {
  /** A link or reference leads nowhere; its text stays. */
  'dead-link': 'warning',
  /** TeX that cannot be read; its source is shown instead. */
  'bad-math': 'warning',
} as const;
