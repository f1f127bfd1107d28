// Each code with its severity. docs/diagnostics.md says what they mean.

/** Found in a book's files and settings. */
const PROJECT_CODES = {
  'missing-file': 'error',
  'unreadable-file': 'error',
  'empty-manuscript': 'error',
  'binary-file': 'error',
  'not-a-manuscript': 'error',
  'bad-encoding': 'error',
  'outside-root': 'error',
  'bad-syntax': 'error',
  'bad-setting': 'error',
  'ignored-setting': 'warning',
  'bad-bibliography': 'warning',
  'unknown-edition': 'error',
  'bad-font': 'error',
  'bad-include': 'error',
  'empty-include': 'warning',
  'include-cycle': 'error',
  'skipped-entry': 'warning',
  'file-order': 'info',
  'assumed-language': 'info',
  'word-structure': 'info',
  'assumed-dialect': 'info',
  'preprocessor-not-run': 'warning',
  'missing-image': 'error',
  'bad-image': 'error',
  'remote-image': 'warning',
  'svg-cleaned': 'warning',
  'diagram-not-drawn': 'warning',
  'filter-failed': 'error',
  'filter-warning': 'warning',
  'limit-exceeded': 'error',
} as const;

/** Found in a book's text. */
export const CONTENT_CODES = {
  'dead-link': 'warning',
  'unsafe-link': 'warning',
  'unknown-reference': 'warning',
  'unknown-citation': 'warning',
  'duplicate-id': 'warning',
  'undefined-note': 'warning',
  'unused-note': 'warning',
  'bad-math': 'warning',
  'unknown-tag': 'warning',
  'left-out': 'warning',
  'unmatched-fence': 'warning',
  'bad-attribute': 'warning',
  'unknown-condition': 'warning',
  'control-character': 'warning',
  'missing-alt': 'warning',
  'skipped-heading': 'warning',
  'stray-markup': 'warning',
  'prose-as-code': 'warning',
  'editor-marks': 'warning',
  'assumed-structure': 'info',
  'assumed-line-breaks': 'info',
} as const;

/** Found while making a format. */
const OUTPUT_CODES = {
  'missing-glyph': 'warning',
  'system-font': 'info',
  'no-hyphenation': 'info',
  'table-too-wide': 'warning',
  overflow: 'warning',
  'text-not-placed': 'warning',
  'low-resolution': 'warning',
  'cover-text': 'warning',
  'blank-spine': 'info',
  'no-contact': 'warning',
  simplified: 'warning',
  'converter-warning': 'warning',
  'device-limit': 'info',
} as const;

/** Found by `codexis check`. */
const STORE_CODES = {
  'page-count': 'error',
  'trim-not-offered': 'error',
  'narrow-margin': 'error',
  'file-too-large': 'error',
  'cover-size': 'error',
  'bad-isbn': 'error',
  'duplicate-isbn': 'error',
  'shared-isbn': 'info',
  'rival-link': 'warning',
  'missing-metadata': 'error',
  'thin-metadata': 'warning',
  'store-advice': 'warning',
  'epubcheck-error': 'error',
  'epubcheck-warning': 'warning',
  'not-built': 'error',
} as const;

export const CODES = { ...PROJECT_CODES, ...CONTENT_CODES, ...OUTPUT_CODES, ...STORE_CODES };
