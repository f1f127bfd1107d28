import { read } from '../support/read.js';
import { wordFile } from '../support/word-files.js';

/** Reads a Word file of these paragraphs as `book.docx`, in a folder with any other `files`. */
export async function readWord(body, { files, ...options } = {}) {
  const { prepared, diagnostics } = await read({ 'book.docx': wordFile(body, options), ...files });
  const said = (code) => diagnostics.filter((one) => one.code === code).map(({ message }) => message);
  return { book: prepared?.book, diagnostics, said };
}

/**
 * What a Book says, whichever file it came from: without places, and with each id that is referred to as a number,
 * by the order in which they first appear.
 */
export function meaningOf(book) {
  const text = JSON.stringify(book.sections);
  const used = new Set(
    Array.from(text.matchAll(/"(?:target":(?:\{"id":)?|note":)"([^"]+)"/g), ([, id]) => id),
  );
  const numbers = new Map();
  const numbered = (id) => numbers.get(id) ?? numbers.set(id, `#${numbers.size}`).get(id);
  return JSON.parse(text, (key, value) => {
    if (key === 'at' || key === 'reference' || key === 'marks') return undefined;
    if (key === 'id' || key === 'note' || (key === 'target' && typeof value === 'string'))
      return used.has(value) ? numbered(value) : undefined;
    return key === 'text' ? value.replaceAll('\n', ' ') : value;
  });
}

export async function markdownMeaning(markdown, files) {
  const { prepared, diagnostics } = await read({ 'book.md': markdown, ...files });
  if (!prepared) throw new Error(JSON.stringify(diagnostics));
  return meaningOf(prepared.book);
}
