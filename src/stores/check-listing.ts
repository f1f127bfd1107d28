// What a store's page for the book needs: metadata, an ISBN that is one, and a cover picture.
import type { Book } from '../book/book.js';
import type { Resources } from '../book/resources.js';
import type { StatedSettings } from '../config/stated.js';
import { diagnostic } from '../diagnostics/diagnostic.js';
import { isCmyk } from '../images/cmyk.js';
import { eanOf } from '../paint/cover/barcode.js';
import { type Finding, finding, megabytes } from './finding.js';
import { EBOOK_STORES, KDP_LANGUAGES, LISTING_COVERS, STORE_NAMES } from './rules.js';

/** `name` is that of the manuscript's file or folder, which stands in for a missing title. */
export function checkMetadata(
  { metadata }: Book,
  { values, placeOf }: StatedSettings,
  name: string,
): Finding[] {
  const add = (line: string) => `Add "${line}" to codexis.yaml or the front matter.`;
  const found: Finding[] = [];
  if (!values.title && metadata.title === name) {
    found.push(
      diagnostic(
        'missing-metadata',
        `The book has no title, so it is called "${name}".`,
        {},
        add('title: …'),
      ),
    );
  }
  if (metadata.authors.length === 0)
    found.push(diagnostic('missing-metadata', 'The book has no author.', {}, add('author: …')));
  if (!values.lang) {
    const message = 'The book has no language, so stores and screen readers will take it for English.';
    found.push(diagnostic('thin-metadata', message, {}, add('lang: en')));
  }
  if (!metadata.description) {
    found.push(
      diagnostic(
        'thin-metadata',
        'The book has no description for its listing and back cover.',
        {},
        add('description: …'),
      ),
    );
  }
  const problem = metadata.isbn && isbnProblem(metadata.isbn);
  if (problem) {
    const at = placeOf('isbn') ?? placeOf('identifier');
    found.push(
      diagnostic(
        'bad-isbn',
        `The ISBN ${metadata.isbn} ${problem}.`,
        at,
        'Copy it again from your ISBN agency.',
      ),
    );
  }
  return found;
}

function isbnProblem(isbn: string): string | undefined {
  if (eanOf(isbn)) return undefined;
  const checkDigit = [...'0123456789X'].find((digit) => eanOf(isbn.slice(0, -1) + digit));
  return checkDigit
    ? `has a wrong digit: with the others as they are, the check digit would be ${checkDigit}`
    : 'is neither 13 digits that start with 978 or 979, nor 10 digits';
}

/** `files` says what was made of the book. */
export function checkLanguage(
  { metadata }: Book,
  { placeOf }: StatedSettings,
  files: { print?: unknown },
): Finding[] {
  const [language = ''] = metadata.lang.toLowerCase().split('-');
  const taken = !KDP_LANGUAGES.notTaken.includes(language);
  if (taken && !(files.print && KDP_LANGUAGES.notPrinted.includes(language))) return [];
  const name = new Intl.DisplayNames('en', { type: 'language' }).of(language);
  const message = `KDP does not ${taken ? 'print' : 'take'} books in ${name}.`;
  const hint =
    "Compare KDP's list of languages, which changes. To check for other stores only, pass --store.";
  return [finding(KDP_LANGUAGES, 'language-not-offered', message, placeOf('lang'), hint)];
}

export async function checkCover(
  { metadata, images }: Book,
  { values, placeOf }: StatedSettings,
  { readAsset }: Resources,
): Promise<Finding[]> {
  const cover = metadata.cover && images[metadata.cover];
  if (!cover) {
    const hint =
      'For art of your own, set cover-image to a JPEG: 1600x2560 pixels for an ebook, and 300 to the inch for print.';
    return [
      diagnostic(
        'thin-metadata',
        'The book has no cover image, so its cover is made from the title.',
        {},
        hint,
      ),
    ];
  }
  const { format, width, height } = cover;
  const at = placeOf('cover-image');
  const file = await readAsset(cover.asset);
  const bytes = file.length;
  const cmyk = format !== 'svg' && (await isCmyk(file));
  const landscape = diagnostic(
    'cover-shape',
    `The cover is wider than it is high, at ${width}x${height} pixels, and stores list books by an upright one.`,
    at,
    'Give cover-image the front alone. 1600x2560 pixels suits every store.',
  );
  // A book for one store gets a copy of its cover beside the EPUB: an RGB JPEG, of a size that every store takes.
  const hasCopy = EBOOK_STORES.some((store) => store === values.store);
  const byStore = LISTING_COVERS.flatMap((rule) => {
    const {
      least,
      longestSide = Number.POSITIVE_INFINITY,
      mostBytes = Number.POSITIVE_INFINITY,
      formats = ['jpeg', 'png'],
    } = rule;
    const store = STORE_NAMES[rule.store];
    const found: Finding[] = [];
    const refuse = (is: string, needs: string) =>
      found.push(
        finding(
          rule,
          'cover-size',
          `The cover is ${is}, and ${store} takes ${needs}.`,
          at,
          '1600x2560 pixels suits every store.',
        ),
      );
    if (format !== 'svg' && (width < least[0] || height < least[1]))
      refuse(`${width}x${height} pixels`, `no less than ${least.join('x')}`);
    if (!hasCopy && format !== 'svg' && Math.max(width, height) > longestSide)
      refuse(`${width}x${height} pixels`, `no more than ${longestSide} a side`);
    if (!hasCopy && bytes > mostBytes) refuse(megabytes(bytes), `no more than ${megabytes(mostBytes)}`);
    if (cmyk) {
      const [code, hint] = hasCopy
        ? (['store-advice', 'Upload the .cover.jpg that is built with the EPUB, which is RGB.'] as const)
        : (['cover-color', 'Save it as RGB, or set store, and an RGB copy is built with the EPUB.'] as const);
      found.push(finding(rule, code, `The cover is CMYK, and ${store} takes only RGB.`, at, hint));
    }
    if (!hasCopy && !formats.includes(format)) {
      const message = `The cover is ${format.toUpperCase()}, and ${store} takes ${formats.join(' or ').toUpperCase().replace(' OR ', ' or ')} for its listing.`;
      found.push(
        finding(
          rule,
          'store-advice',
          message,
          at,
          'Upload a JPEG copy there, or set store, and one is built with the EPUB.',
        ),
      );
    }
    return found;
  });
  return width > height ? [landscape, ...byStore] : byStore;
}
