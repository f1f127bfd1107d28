/** Found in a book's files and settings. */
export const PROJECT_CODES = {
  /** A file that the book needs does not exist. */
  'missing-file': 'error',
  /** An image's file does not exist. */
  'missing-image': 'error',
  /** Input is past one of the stated limits. */
  'limit-exceeded': 'error',
} as const;
