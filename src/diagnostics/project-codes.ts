/** Found in a book's files and settings, or by `codexis check`. */
export const PROJECT_CODES = {
  /** A file that the book needs does not exist. */
  'missing-file': 'error',
  /** A file or folder exists, but cannot be read. */
  'unreadable-file': 'error',
  /** The manuscript has no text. */
  'empty-manuscript': 'error',
  /** A file that should hold text holds something else. */
  'binary-file': 'error',
  /** A file is not text in the encoding that it was read with, or the encoding is unknown. */
  'bad-encoding': 'error',
  /** A manuscript names a file outside the root, directly or through a symbolic link. */
  'outside-root': 'error',
  /** Front matter or a settings file is not well-formed YAML, TOML or JSON. */
  'bad-syntax': 'error',
  /** A setting is unknown, or has a value that cannot be used. */
  'bad-setting': 'error',
  /** Something that looks like a setting was not used. */
  'ignored-setting': 'warning',
  /** A font file is not one that can be embedded. */
  'bad-font': 'error',
  /** An include names lines or an anchor that its file does not have. */
  'bad-include': 'error',
  /** A file includes itself, directly or through others. */
  'include-cycle': 'error',
  /** A line of `SUMMARY.md` or `chapters`, or a folder, adds nothing to the book. */
  'skipped-entry': 'warning',
  /** The project asks for a preprocessor or plugin, and none is ever run. */
  'preprocessor-not-run': 'warning',
  /** An image's file does not exist. */
  'missing-image': 'error',
  /** An image's file is damaged, or is of a kind that cannot be read. */
  'bad-image': 'error',
  /** An image on the web was not downloaded; its alt text stands in. */
  'remote-image': 'warning',
  /** Scripts or references to other files were taken out of an SVG image. */
  'svg-cleaned': 'warning',
  /** Input is past one of the stated limits. */
  'limit-exceeded': 'error',
  /** The paperback has more or fewer pages than a store binds at its trim. */
  'page-count': 'error',
  /** A store does not print books of this size. */
  'trim-not-offered': 'error',
  /** A margin is narrower than a printer allows. */
  'narrow-margin': 'error',
  /** A file, or an image in it, is larger than a store takes. */
  'file-too-large': 'error',
  /** The cover image is smaller or larger than a store takes. */
  'cover-size': 'error',
  /** The ISBN has the wrong length or check digit. */
  'bad-isbn': 'error',
  /** The book has no title or no author. */
  'missing-metadata': 'error',
  /** The book has no language, description or cover image. */
  'thin-metadata': 'warning',
  /** A store advises against something, or wants it in another form. */
  'store-advice': 'warning',
  /** EPUBCheck found an error in the EPUB. */
  'epubcheck-error': 'error',
  /** EPUBCheck gave a warning about the EPUB. */
  'epubcheck-warning': 'warning',
  /** A file that a store needs could not be built, so it was not checked. */
  'not-built': 'error',
} as const;
