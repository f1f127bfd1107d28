export const MEGABYTE = 1024 * 1024;

/** All far above what real books need. */
export const LIMITS = {
  /** For each file, and for the whole book with its includes expanded. */
  textBytes: 64 * MEGABYTE,
  settingsBytes: MEGABYTE,
  /** For each image or font. */
  assetBytes: 256 * MEGABYTE,
  /** Files and folders met while searching a book's folder. */
  folderEntries: 100_000,
  includes: 20_000,
  includeDepth: 10,
  yamlAliases: 100,
  downloadBytes: 32 * MEGABYTE,
  downloadSeconds: 20,
  downloads: 1000,
};
