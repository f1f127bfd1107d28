import * as z from 'zod/mini';
import type { Guess } from '../book/book.js';
import { isEditionName } from './edition-names.js';
import { canonical } from './keys.js';
import { parseLanguage } from './language.js';
import { chapterOpener, runningHeads, sceneBreak } from './opener-settings.js';
import { STORES } from './stores.js';
import { didYouMean } from './suggest.js';
import { isThemeFile, THEME_NAMES } from './theme/bundled.js';
import { FAMILY_NAMES } from './theme/families.js';
import { FACE_USES } from './theme/style.js';
import { INCH, NAMED_TRIMS, parseLength, parseTrim, TRIM_FORMS } from './trim.js';
import {
  choice,
  convert,
  each,
  flag,
  group,
  leading,
  length,
  list,
  oneOrMore,
  path,
  points,
  scalar,
  setting,
  text,
  wholeNumber,
} from './values.js';

/** Text, or pandoc's longer form of it, in which `type`, `role` or `scheme` says what kind it is. */
const labelled = z.union([
  convert(text, (value): Labelled => ({ text: value })),
  convert(
    z.looseObject(
      { text, type: z.optional(text), role: z.optional(text), scheme: z.optional(text) },
      { error: 'an entry with "text"' },
    ),
    (entry): Labelled => ({
      text: entry.text,
      kind: (entry.type ?? entry.role ?? entry.scheme)?.toLowerCase(),
    }),
  ),
]);

export interface Labelled {
  text: string;
  kind?: string;
}

const splitName = convert(
  z.looseObject({ given: z.optional(text), family: text }, { error: 'an entry with "family"' }),
  ({ given, family }) => `${given ?? ''} ${family}`.trim(),
);

const person = z.union([
  labelled,
  convert(
    z.looseObject({ name: z.union([text, splitName]) }, { error: 'an entry with "name"' }),
    ({ name }): Labelled => ({ text: name }),
  ),
]);

const language = scalar('a language tag such as en, en-GB or pt-BR', { type: 'string' }, parseLanguage);

const DIALECTS = [
  'markdown',
  'quarto',
  'bookdown',
  'myst',
  'mkdocs',
  'leanpub',
  'mdbook',
  'gitbook',
] as const;

/** In any letter case, as the tools spell their own names. Markua is Leanpub's. */
const dialect = scalar(DIALECTS.join(', '), { type: 'string', examples: [...DIALECTS] }, (typed) =>
  DIALECTS.find((name) => name === typed.toLowerCase().replace('markua', 'leanpub')),
);

/** A novella between two books is number 1.5. */
const seriesNumber = scalar('a number such as 2 or 2.5', { type: 'number', minimum: 0 }, (typed) =>
  /^\d{1,4}(\.\d{1,2})?$/.test(typed) ? Number(typed) : undefined,
);
const seriesParts = group({ name: z.optional(text), number: z.optional(seriesNumber) });
const series = z.union([convert(text, (name): z.output<typeof seriesParts> => ({ name })), seriesParts]);

const DIVIDED_WORD = /^(?!(?:true|false|yes|no|on|off)$)[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)*$/iu;

const dividedWords = scalar(
  'a word with hyphens where it may be divided, such as Quee-queg',
  { type: 'string' },
  (typed) => {
    const words = typed.normalize('NFC').split(/[\s,]+/);
    return words.every((word) => DIVIDED_WORD.test(word)) ? words : undefined;
  },
  () => 'To turn all hyphenation on or off, set "hyphenate".',
);

const METADATA = {
  title: setting('The title. Inline Markdown is allowed.', oneOrMore(labelled)),
  subtitle: setting('The subtitle.', text),
  author: setting('The author, or a list of them.', oneOrMore(person)),
  lang: setting('The language, as a BCP 47 tag such as en-GB.', language),
  dir: setting('The direction of the text, if not that of the language.', choice('ltr', 'rtl')),
  date: setting('The date of publication, such as 2026 or 2026-03-14.', oneOrMore(labelled)),
  publisher: setting('The publisher.', text),
  'publisher-logo': setting('An image for the foot of the title page.', path),
  rights: setting('The copyright statement.', text),
  description: setting('The blurb, for stores and the back cover.', text),
  subject: setting('A subject, or a list of them.', oneOrMore(labelled)),
  keywords: setting('More subjects.', oneOrMore(text)),
  identifier: setting('A unique identifier, such as a URN.', oneOrMore(labelled)),
  isbn: setting('The ISBN.', text),
  series: setting('The series that the book belongs to, and its number in it.', series),
  'belongs-to-collection': setting("pandoc's name for the series.", text),
  'group-position': setting("pandoc's name for the number in the series.", seriesNumber),
  'cover-image': setting('The image for the front cover.', path),
};

const quotation = group({ quote: text, by: setting('Who said it.', text) });

const backCover = group({
  blurb: setting('The text of the back cover, if not the description.', text),
  praise: setting(
    'Quotations, each with who said it.',
    oneOrMore(z.union([convert(text, (quote): z.output<typeof quotation> => ({ quote })), quotation])),
  ),
  'author-photo': setting('A photograph of the author.', path),
  'author-bio': setting('A few lines about the author.', text),
});

const WIDEST_SPINE = 4 * INCH;

const spine = scalar(
  'a width of up to 4in with its unit, such as 0.61in or 15.5mm',
  { type: 'string' },
  (typed) => {
    const width = parseLength(typed);
    return width && width <= WIDEST_SPINE ? width : undefined;
  },
);

const standard = scalar('pdf/x-1a or none', { enum: ['pdf/x-1a', 'none'] }, (typed) => {
  if (/^pdf[/ -]?x-?1a(:2001)?$/i.test(typed)) return 'pdf/x-1a' as const;
  return typed.toLowerCase() === 'none' ? ('none' as const) : undefined;
});

const part = group({ part: text, chapters: setting('The files of this part.', list(path)) });

const volume = group({ volume: path, label: setting('What the set calls it, such as Book One.', text) });

const family = z.union([
  convert(path, (regular): z.output<typeof faces> => ({ regular })),
  z.lazy(() => faces),
]);

const faces = group({
  regular: path,
  italic: z.optional(path),
  bold: z.optional(path),
  'bold-italic': z.optional(path),
});

const sides = group({
  top: z.optional(length),
  bottom: z.optional(length),
  inner: z.optional(length),
  outer: z.optional(length),
});

const margins = z.union([
  convert(length, (all): z.output<typeof sides> => ({ top: all, bottom: all, inner: all, outer: all })),
  sides,
]);

const GUESSES: Guess[] = ['subheads', 'datelines', 'poems', 'plays'];

const trim = scalar(TRIM_FORMS, { type: 'string' }, parseTrim, (typed) =>
  /^[a-z-]+$/i.test(typed) ? didYouMean(typed, NAMED_TRIMS.keys()) : undefined,
);

const theme = scalar(
  `${THEME_NAMES.join(', ')} or a .yaml file`,
  { type: 'string', anyOf: [{ enum: THEME_NAMES }, { pattern: '\\.ya?ml$' }] },
  (typed) => (isThemeFile(typed) ? typed : THEME_NAMES.find((name) => name === canonical(typed))),
  (typed) => didYouMean(typed, THEME_NAMES),
);

/** A theme file may state these too, as defaults. */
export const DESIGN = {
  theme: setting('The design that other settings start from: a bundled theme, or a file of your own.', theme),
  trim: setting('The page size, such as 6x9, 148x210mm, a5 or letter.', trim),
  margins: setting('The space around the text block, such as 0.75in or 18mm.', margins),
  'font-size': setting('The size of the text, in points.', points(7, 36)),
  leading: setting('From line to line: a multiple of the font size, or a length.', leading),
  fonts: setting(
    'Your own TrueType or OpenType files.',
    group({
      body: setting('For the text.', family),
      heading: setting('For headings.', family),
      code: setting('For code.', family),
      fallback: setting('For characters that the other fonts lack.', oneOrMore(path)),
    }),
  ),
  faces: setting('The bundled family for each use.', each(FACE_USES, choice(...FAMILY_NAMES))),
  'embed-fonts': setting('Whether EPUB and HTML carry the bundled faces of the printed book.', flag),
  headings: setting('Which bundled family sets headings.', choice('serif', 'sans')),
  paragraphs: setting('How paragraphs are told apart.', choice('indented', 'spaced')),
  justify: setting('Whether lines fill the measure.', flag),
  hyphenate: setting('Whether words may break at the end of a line.', flag),
  'chapter-opener': setting('The first page of a chapter.', chapterOpener),
  'chapter-start': setting(
    'Whether a chapter of the paperback waits for a right-hand page.',
    choice('right', 'any'),
  ),
  'running-heads': setting('What stands at the top of left and right pages.', runningHeads),
  'scene-break': setting(
    'What marks a scene break: some text, an ornament’s name, an image file or blank.',
    sceneBreak,
  ),
  notes: setting('Where notes are printed.', choice('footnotes', 'endnotes')),
  messages: setting('How text messages look.', choice('bubbles', 'plain')),
  'printed-contents': setting(
    'Whether PDFs have contents. With auto, not when they would list only numbers.',
    choice('auto', 'always', 'never'),
  ),
  'contents-depth': setting('The deepest heading level in the contents; 0 for none.', wholeNumber(0, 6)),
};

/** Other tools give a preamble many shapes, and none of them is a fault. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(textsIn) : [];
}

/** Most have pandoc's names. */
const CITATIONS = {
  bibliography: setting(
    'The works that are cited: BibTeX, BibLaTeX, CSL JSON or CSL YAML files.',
    oneOrMore(path),
  ),
  references: setting(
    'More works, as in CSL YAML.',
    list(z.looseObject({}, { error: 'a work with its "id"' })),
  ),
  csl: setting('The citation style: a name such as chicago, apa, mla or ieee, or a .csl file.', path),
  nocite: setting('The keys of works to list without citing them, or "@*" for all.', oneOrMore(text)),
  'reference-section-title': setting('The heading of the bibliography.', text),
  'suppress-bibliography': setting('Whether the bibliography is left out.', flag),
  'link-citations': setting('Whether citations link to the bibliography.', flag),
  'back-references': setting('Whether the bibliography links back to where each work is cited.', flag),
  'notes-after-punctuation': setting(
    'Whether the mark of a citation moves past the punctuation after it.',
    flag,
  ),
};

/** The one key that only an edition has. */
export const editionFormats = group({
  formats: setting('What the edition is built as, such as [print, cover].', oneOrMore(text)),
});

/** Each is validated when it is asked for, by `statedEdition`. */
const editions = z
  .record(z.string(), z.unknown(), { error: 'a group of editions, each under its name' })
  .check(({ value, issues }) => {
    const message = 'named by one word of letters, digits and hyphens, other than all';
    for (const name of Object.keys(value))
      if (!isEditionName(name)) issues.push({ code: 'custom', message, input: name, path: [name] });
  });

const reviewCopy = scalar(
  'true, false, or the words of the notice',
  { type: ['boolean', 'string'] },
  (typed) => flag.safeParse(typed).data ?? typed,
);

export const schema = group({
  ...METADATA,
  chapters: setting('The files of the book, in order.', list(z.union([path, part, volume]))),
  dialect: setting('Whose Markdown the book is written in, where its project does not say.', dialect),
  'resource-path': setting('More folders in which images are looked for.', oneOrMore(path)),
  'image-dpi': setting(
    'How many pixels fill an inch of paper, in a picture that is given no size: own for its file’s resolution, or a number.',
    z.union([choice('own'), wholeNumber(72, 1200)]),
  ),
  'guess-roles': setting(
    'Whether text is known for what it is by how it was typed, or the kinds that are.',
    z.union([convert(flag, (all): Guess[] => (all ? [...GUESSES] : [])), list(choice(...GUESSES))]),
  ),
  'half-title': setting('Whether the book opens with a page that has only its title.', flag),
  'number-sections': setting('Whether chapters and headings are numbered.', flag),
  'smart-punctuation': setting('Whether quotes are curled, and -- and ... are replaced.', flag),
  'line-breaks': setting('What the end of a line means.', choice('auto', 'space', 'break', 'paragraph')),
  macros: setting('A file of TeX macros, or a list of them.', oneOrMore(path)),
  'header-includes': setting(
    'A LaTeX preamble, whose macros hold in formulas and in the text.',
    convert(z.unknown(), textsIn),
  ),
  'word-structure': setting(
    'Whether the look of a Word file’s paragraphs shows its structure too, or only their styles do.',
    choice('auto', 'styles'),
  ),
  contact: setting('The name and address on a submission, as lines or a list.', oneOrMore(text)),
  ...CITATIONS,
  'link-terms': setting(
    'Which uses of a term link to the glossary: the first in each chapter, or only those that are marked.',
    choice('first', 'marked'),
  ),
  lof: setting('Whether there is a list of figures.', flag),
  lot: setting('Whether there is a list of tables.', flag),
  hyphenation: setting(
    'Words with a hyphen wherever they may be divided, such as Quee-queg.',
    oneOrMore(dividedWords),
  ),
  ...DESIGN,
  css: setting('A style sheet for EPUB and HTML, or a list of them.', oneOrMore(path)),
  'cover-wrap': setting('A designer’s back, spine and front, as one image.', path),
  'back-cover': setting('What the back of the printed cover shows.', backCover),
  print: setting(
    'The printed book.',
    group({
      bleed: setting('Whether pages are made larger than the trim, to be cut.', flag),
      color: setting('Whether the interior is in colour.', flag),
      paper: setting(
        'The paper, which decides the width of the spine.',
        choice('white', 'cream', 'groundwood'),
      ),
      binding: setting('How the book is bound.', choice('paperback', 'hardcover')),
      spine: setting('The width of the spine, from the printer’s template.', spine),
      standard: setting('The standard that both files keep to. For IngramSpark it is pdf/x-1a.', standard),
      profile: setting('The printer’s ICC profile, for PDF/X.', path),
    }),
  ),
  epub: setting(
    'The EPUB.',
    group({ 'page-list': setting('Whether it carries the page numbers of the paperback.', flag) }),
  ),
  store: setting('The store that the files are made for.', choice(...STORES)),
  sample: setting('Makes a sample of this many chapters.', wholeNumber(1, 999)),
  'review-copy': setting('Marks the pages as those of a review copy.', reviewCopy),
  editions: setting('Editions by name. Each overrides any other setting.', editions),
});

/** The settings that an author stated, valid but without defaults. */
export type Stated = z.output<typeof schema>;

export const SETTING_KEYS = Object.keys(schema.shape);
