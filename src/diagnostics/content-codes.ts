/** Found in a book's text. */
export const CONTENT_CODES = {
  /** A link or reference leads nowhere; its text stays. */
  'dead-link': 'warning',
  /** A link's scheme could run code or open a local file, or is not known; its text stays. */
  'unsafe-link': 'warning',
  /** A cross reference names nothing in the book, or is a citation; it is printed as typed. */
  'unknown-reference': 'warning',
  /** Two things in one file have the same id; links lead to the first. */
  'duplicate-id': 'warning',
  /** A note is referred to but not defined; the reference is printed as typed. */
  'undefined-note': 'warning',
  /** A note is defined but never referred to, or is defined twice; it is left out. */
  'unused-note': 'warning',
  /** TeX that cannot be read; its source is shown instead. */
  'bad-math': 'warning',
  /** A tag, command or diagram that Codexis does not know; its text stays. */
  'unknown-tag': 'warning',
  /** Something that a book cannot hold, such as a script, a video, raw LaTeX or a table's surplus cells. */
  'left-out': 'warning',
  /** A `:::` or `{% … %}` block lacks its first or its last line. */
  'unmatched-fence': 'warning',
  /** An attribute's value cannot be used, and is ignored. */
  'bad-attribute': 'warning',
  /** A character that no format can hold is left out. */
  'control-character': 'warning',
  /** An image has no description for readers who cannot see it. */
  'missing-alt': 'warning',
  /** A heading is more than one level below the heading before it. */
  'skipped-heading': 'warning',
} as const;
