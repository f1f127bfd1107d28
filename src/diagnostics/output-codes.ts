/** Found while making a format. */
export const OUTPUT_CODES = {
  /** No font has a character. */
  'missing-glyph': 'warning',
  /** A font of this machine was used, so another machine may give another result. */
  'system-font': 'info',
  /** There are no hyphenation patterns for a language. */
  'no-hyphenation': 'info',
  /** A table does not fit even at 7 pt and sideways, so words in it were broken. */
  'table-too-wide': 'warning',
  /** Something could not be kept inside the text block. */
  overflow: 'warning',
  /** Some of the book's text was not placed on any page. */
  'text-not-placed': 'warning',
  /** An image has fewer than 300 pixels to the inch at its printed size. */
  'low-resolution': 'warning',
  /** Text for the cover did not fit, or has no place on it. */
  'cover-text': 'warning',
  /** The book is too thin for text on its spine. */
  'blank-spine': 'info',
  /** A format cannot show something as written, and shows it in a simpler way. */
  simplified: 'warning',
  /** An outside converter built the file, with warnings of its own. */
  'converter-warning': 'warning',
  /** A Kindle file is larger, or has more parts, than every Kindle is known to cope with. */
  'device-limit': 'info',
} as const;
