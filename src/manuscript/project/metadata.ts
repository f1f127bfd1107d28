import type { Metadata } from '../../book/book.js';
import { digest } from '../../book/digest.js';
import { directionOf } from '../../config/language.js';
import type { Labelled, Stated } from '../../config/schema.js';
import type { StatedSettings } from '../../config/stated.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { markdownToText } from '../plain-text.js';
import { isoDate, modifiedTime } from './dates.js';

export const DEFAULT_LANGUAGE = 'en';

/** MARC's code, and pandoc's word, for an author as against a translator or an editor. */
const AUTHOR_ROLES = [undefined, 'aut', 'author'];

/** What XML cannot hold, and what no one line should. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu;

/** One line of the author's Markdown as plain text. */
function plain(markdown: string | undefined, stated: Stated): string | undefined {
  if (markdown === undefined) return undefined;
  const options = {
    lang: stated.lang ?? DEFAULT_LANGUAGE,
    smartPunctuation: stated['smart-punctuation'] ?? true,
  };
  return markdownToText(markdown.replace(/[ \t\n]+/g, ' '), options).trim() || undefined;
}

function ofKind(entries: Labelled[] = [], kind: string): string | undefined {
  return entries.find((entry) => entry.kind === kind)?.text;
}

export function statedTitle(stated: Stated): string | undefined {
  return plain(ofKind(stated.title, 'main') ?? stated.title?.[0]?.text, stated);
}

/** All but the cover. */
export function resolveMetadata(settings: StatedSettings, title: string, report: Report): Metadata {
  const stated = settings.values;
  const lang = stated.lang ?? DEFAULT_LANGUAGE;
  const lines = (texts: string[]) => texts.flatMap((text) => plain(text, stated) ?? []);
  const paragraphs = (text = '') => lines(text.split(/\n\s*\n/)).join('\n\n') || undefined;
  const people = stated.author ?? [];
  const writers = people.filter(({ kind }) => AUTHOR_ROLES.includes(kind));
  const authors = lines((writers.length > 0 ? writers : people).map(({ text }) => text));
  const subtitle = plain(stated.subtitle ?? ofKind(stated.title, 'subtitle'), stated);
  const date = statedDate(settings, report);
  const published = date && isoDate(date, lang);
  const isbn = isbnOf(stated);
  const keywords = (stated.keywords ?? []).flatMap((words) => words.split(','));
  const notice = stated['review-copy'];
  const reviewCopy = notice === true ? REVIEW_NOTICE : plain(notice || undefined, stated);
  // An e-reader must not take the whole book for the sample or the review copy that it already has.
  const kind = [...(stated.sample ? ['sample'] : []), ...(reviewCopy ? ['review copy'] : [])];
  return withoutUndefined({
    title: title.replace(UNPRINTABLE, ' '),
    subtitle,
    authors,
    lang,
    direction: stated.dir ?? directionOf(lang),
    date: plain(date, stated),
    published,
    modified: modifiedTime(published),
    publisher: plain(stated.publisher, stated),
    rights: paragraphs(stated.rights),
    description: paragraphs(stated.description),
    subjects: [...new Set(lines([...(stated.subject ?? []).map(({ text }) => text), ...keywords]))],
    identifier: identifierOf(stated, isbn) ?? nameBasedUuid([title, subtitle, authors, lang, ...kind]),
    isbn,
    series: seriesOf(settings, report),
    reviewCopy,
  });
}

const REVIEW_NOTICE = 'Advance review copy · Not for sale';

function seriesOf({ values, placeOf }: StatedSettings, report: Report): Metadata['series'] {
  const name = plain(values.series?.name ?? values['belongs-to-collection'], values);
  const number = values.series?.number ?? values['group-position'];
  if (name) return { name, number };
  if (number !== undefined) {
    const at = placeOf('series') ?? placeOf('group-position');
    const hint = 'Write series: { name: …, number: … }.';
    report(
      diagnostic('ignored-setting', 'The series has a number and no name, so it is left out.', at, hint),
    );
  }
  return undefined;
}

/** How LaTeX, Quarto and R Markdown ask for the day of the build. */
const TODAY = /^(\\?today|now|last-modified|`r .*`)$/i;

function statedDate({ values, placeOf }: StatedSettings, report: Report): string | undefined {
  const date = values.date?.[0]?.text;
  if (!TODAY.test(date ?? '')) return date;
  const message = `The date "${date}" is left out, so that the book is the same on every day.`;
  report(diagnostic('ignored-setting', message, placeOf('date'), 'Write the date itself.'));
  return undefined;
}

function withoutUndefined(metadata: Metadata): Metadata {
  return JSON.parse(JSON.stringify(metadata));
}

const ISBN_PREFIX = /^(?:urn:)?isbn(?:-1[03](?=[: ]))?[: ]*/i;

function isIsbn({ text, kind }: Labelled): boolean {
  return kind?.startsWith('isbn') || ISBN_PREFIX.test(text) || /^97[89](?:-?\d){10}$/.test(text);
}

/** With the author's hyphens, which cannot be worked out from the digits. */
export function isbnOf({ isbn, identifier = [] }: Stated): string | undefined {
  const typed = isbn ?? identifier.find(isIsbn)?.text;
  if (typed?.toLowerCase() === 'none') return undefined;
  return (
    typed
      ?.replace(ISBN_PREFIX, '')
      .replace(UNPRINTABLE, '')
      .replace(/[\p{Pd}\s]+/gu, '-') || undefined
  );
}

function identifierOf({ identifier = [] }: Stated, isbn: string | undefined): string | undefined {
  const [first] = identifier;
  if (first && !isIsbn(first)) return first.text.replace(UNPRINTABLE, ' ').trim() || undefined;
  return isbn && `urn:isbn:${isbn.replaceAll('-', '')}`;
}

/** An RFC 9562 UUID of version 8, which is the form for a name hashed with SHA-256. */
function nameBasedUuid(name: unknown): string {
  const hex = digest(JSON.stringify(name).normalize('NFKC'));
  const groups = [
    hex.slice(0, 8),
    hex.slice(8, 12),
    `8${hex.slice(13, 16)}`,
    `a${hex.slice(17, 20)}`,
    hex.slice(20, 32),
  ];
  return `urn:uuid:${groups.join('-')}`;
}
