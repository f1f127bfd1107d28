// Word files among a book's files, and the files of other word processors, which are refused by name.
import { extname } from 'node:path';
import {
  type Diagnostic,
  type DiagnosticCode,
  diagnostic,
  type Source,
} from '../../diagnostics/diagnostic.js';
import type { WordDocument, WordOptions } from '../docx/read.js';
import type { Document, PartTitle } from '../draft.js';
import type { Chapter } from './documents.js';
import type { BookFiles } from './files.js';
import { LIMITS } from './limits.js';
import type { FileEntry } from './outline.js';

const SAVE_AS = 'Open it in your word processor, and save it as .docx.';

const OTHER_FILES: [name: RegExp, code: 'binary-file' | 'not-a-manuscript', kind: string, hint: string][] = [
  [/^\.do[ct]$/, 'binary-file', 'in the format of Word 97 to 2003', SAVE_AS],
  [/^\.rtf$/, 'not-a-manuscript', 'in Rich Text Format', SAVE_AS],
  [/^\.f?odt$/, 'binary-file', 'an OpenDocument file', SAVE_AS],
  [
    /^\.pages$/,
    'binary-file',
    'a Pages file',
    'In Pages, choose File > Export To > Word, to save it as .docx.',
  ],
  [
    /^\.scrivx?$/,
    'not-a-manuscript',
    'a Scrivener project',
    'In Scrivener, choose File > Compile, to save it as .docx.',
  ],
  [
    /^\.gdoc$/,
    'not-a-manuscript',
    'only a link to a Google document',
    'In Google Docs, choose File > Download, to save it as .docx.',
  ],
];

/** Why a file with this name is no manuscript, if its extension says so. */
export function refusalByName(file: string, at?: Source, extension = extname(file)): Diagnostic | undefined {
  const [, code, kind, hint] = OTHER_FILES.find(([name]) => name.test(extension.toLowerCase())) ?? [];
  return code && diagnostic(code, `${file} is ${kind}, which cannot be read.`, at ?? { file }, hint);
}

const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const ENCRYPTED_PART = Buffer.from('EncryptedPackage', 'utf16le');

/** Why a file that is named .docx is not a zip archive, as every such file is. */
function refusalByContent(bytes: Buffer, file: string): Diagnostic | undefined {
  const opening = bytes.toString('latin1', 0, 5);
  if (opening.startsWith('PK')) return undefined;
  if (opening === '{\\rtf') return refusalByName(file, undefined, '.rtf');
  if (!bytes.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE)) {
    const reason = bytes.length === 0 ? 'is empty' : 'is damaged, or is not a Word file';
    return diagnostic('unreadable-file', `${file} ${reason}.`, { file }, SAVE_AS);
  }
  if (!bytes.includes(ENCRYPTED_PART)) return refusalByName(file, undefined, '.doc');
  const hint = 'In Word, remove the password under File > Info > Protect Document, and save it again.';
  return diagnostic('unreadable-file', `${file} is encrypted with a password.`, { file }, hint);
}

/** Settings are read as Markdown, and these are plain text. */
const escaped = (text: string) => text.replace(/[\\`*_[\]<>$&~^@{}=]/g, '\\$&');

/** Reads a Word file as a chapter. When there is none, it has reported why. */
export async function readWordChapter(
  entry: FileEntry,
  files: BookFiles,
  options: WordOptions,
): Promise<Chapter | undefined> {
  const { path, at, title, depth, matter, role } = entry;
  const file = files.name(path);
  const found = await files.bytes(path, LIMITS.assetBytes, at);
  if (found === 'absent')
    files.report(
      diagnostic('missing-file', `${file} does not exist.`, at ?? { file }, await files.suggest(path)),
    );
  if (typeof found === 'string') return undefined;
  const word =
    refusalByContent(found.bytes, file) ??
    (await (await import('../docx/read.js')).readWord(found.bytes, file, options));
  if ('severity' in word) {
    files.report(word);
    return undefined;
  }
  word.file = { real: found.real, digest: found.digest };
  const origin = (line: number) => ({ file, line: line + 1 });
  const hint =
    'If that is wrong, give each chapter heading the style Heading 1, or set "title" and "author" in codexis.yaml. "word-structure: styles" ends all guessing.';
  if (word.text) files.report(diagnostic('word-structure', word.notice, { file }, hint));
  for (const { code, message, line, hint } of word.problems)
    files.report(diagnostic(code, message, origin(line), hint));
  const frontMatter = { values: settingsOf(word, options), placeOf: () => origin(0), shared: true };
  return { kind: 'document', path, text: word.text, word, origin, title, depth, matter, role, frontMatter };
}

function settingsOf({ metadata }: WordDocument, { place }: WordOptions): Record<string, unknown> {
  // English is what Word says when nobody has chosen, so it does not mark one chapter as foreign.
  const stated = {
    ...metadata,
    ...(place === 'later' && metadata.lang?.startsWith('en') && { lang: undefined }),
  };
  const entries = Object.entries(stated).flatMap(([key, value]) =>
    value ? [[key, Array.isArray(value) ? value.map(escaped) : escaped(value)]] : [],
  );
  return Object.fromEntries(entries);
}

/** What to do in Word, where the usual hint would speak of Markdown. */
const WORD_HINTS: Partial<Record<DiagnosticCode, string>> = {
  'missing-alt':
    'In Word, right-click the picture and choose View Alt Text. Describe it there, or mark it as decorative.',
  'skipped-heading': 'Screen readers follow the levels. Give it the style of a higher heading.',
  'dead-link': 'Insert the link or cross reference again.',
  'bad-math': 'It is shown as TeX. Simplify it, or insert it as a picture.',
  'undefined-note': 'Insert the note again.',
  'stray-markup':
    'Word files have no markup: format the text in Word. If it is meant as typed, set "word-structure: styles".',
  'bad-image': 'Insert it again as a PNG or JPEG picture.',
};

/** The diagnostics, with the chapter and first words of its paragraph for each that is in one of these Word files. */
export function withWordPlaces(
  diagnostics: Diagnostic[],
  entries: readonly (Document | PartTitle)[],
): Diagnostic[] {
  const documents = new Map(
    entries.flatMap((entry) =>
      entry.kind === 'document' && entry.word ? [[entry.origin(0).file, entry.word]] : [],
    ),
  );
  const places = new Map<WordDocument, string[]>();
  return diagnostics.map((found) => {
    const word = documents.get(found.file ?? '');
    if (!word || found.line === undefined) return found;
    if (!places.has(word)) places.set(word, word.places());
    const source = places.get(word)?.[found.line - 1];
    const hint = WORD_HINTS[found.code] ?? found.hint;
    return { ...found, ...(hint && { hint }), ...(source && { source }) };
  });
}

/** The same words for each paragraph of a Word file that is no longer at hand, as when a format reports on it. */
export async function wordPlaces(bytes: Buffer): Promise<string[]> {
  const word = await (await import('../docx/read.js')).readWord(bytes, '', { guesses: true, place: 'alone' });
  return 'severity' in word ? [] : word.places();
}
