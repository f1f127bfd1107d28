// Checks on the files that would be uploaded.
import { unzipSync } from 'fflate';
import { probeImage } from '../images/probe.js';
import { type Finding, finding, megabytes } from './finding.js';
import { APPLE_IMAGES, FILE_SIZES, KOBO_CHAPTERS, STORE_NAMES } from './rules.js';

export function checkFileSize(format: 'print' | 'epub', bytes: number): Finding[] {
  return FILE_SIZES.filter((rule) => rule.format === format && bytes > rule.mostBytes).map((rule) => {
    const message = `The ${format} file is ${megabytes(bytes)}, and ${STORE_NAMES[rule.store]} takes ${megabytes(rule.mostBytes)}.`;
    return finding(rule, 'file-too-large', message, undefined, 'Use fewer or smaller images.');
  });
}

export async function checkEpubContents(epub: Uint8Array): Promise<Finding[]> {
  const found: Finding[] = [];
  const images = unzipSync(epub, {
    filter({ name, originalSize }) {
      if (name.endsWith('.xhtml') && originalSize > KOBO_CHAPTERS.mostBytes) {
        const message = `${name} in the EPUB is ${megabytes(originalSize)}, and Kobo advises ${megabytes(KOBO_CHAPTERS.mostBytes)} at most.`;
        found.push(finding(KOBO_CHAPTERS, 'store-advice', message, undefined, 'Divide that chapter.'));
      }
      return /\.(jpe?g|png)$/.test(name);
    },
  });
  for (const [name, bytes] of Object.entries(images)) {
    const image = await probeImage(bytes);
    if ('problem' in image || image.width * image.height <= APPLE_IMAGES.mostPixels) continue;
    const message = `${name} in the EPUB has ${image.width}x${image.height} pixels, and Apple Books takes ${APPLE_IMAGES.mostPixels / 1e6} million.`;
    found.push(finding(APPLE_IMAGES, 'file-too-large', message));
  }
  return found;
}
