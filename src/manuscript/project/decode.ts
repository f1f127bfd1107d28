import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';

export function isEncoding(label: string): boolean {
  return ![null, 'replacement'].includes(normalizeEncoding(label));
}

/**
 * Text with `\n` line ends. A byte-order mark outranks `encoding`, as the WHATWG standard has it.
 * With `fatal` it throws on bytes that the encoding does not allow; without, they become U+FFFD.
 */
export function decode(bytes: Uint8Array, encoding: string, { fatal }: { fatal: boolean }): string {
  const text = new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal }).decode(bytes);
  // Files that were joined end to end keep their byte-order marks, which would hide a heading.
  return text.replace(/\r\n?\uFEFF?|\n\uFEFF/g, '\n');
}

/** The line, from 1, that holds the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) line++;
  return line;
}
