export interface Decoder {
  encoding: string;
  /**
   * Text with `\n` line ends. A byte-order mark outranks the encoding, as the WHATWG standard has it.
   * With `fatal` it throws on bytes that the encoding does not allow; without, they become U+FFFD.
   */
  decode(bytes: Uint8Array, options: { fatal: boolean }): string;
}

/** Nothing, when no encoding has that label. */
export async function decoderFor(label = 'utf-8'): Promise<Decoder | undefined> {
  // The two modules are the same but for the tables of East Asian encodings.
  const { getBOMEncoding, normalizeEncoding, TextDecoder } =
    label === 'utf-8'
      ? await import('@exodus/bytes/encoding-lite.js')
      : await import('@exodus/bytes/encoding.js');
  const encoding = normalizeEncoding(label);
  if (encoding === null || encoding === 'replacement') return undefined;
  return {
    encoding,
    decode: (bytes, options) =>
      new TextDecoder(getBOMEncoding(bytes) ?? encoding, options)
        .decode(bytes)
        // Files that were joined end to end keep their byte-order marks, which would hide a heading.
        .replace(/\r\n?\uFEFF?|\n\uFEFF/g, '\n'),
  };
}

/** The line, from 1, that holds the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) line++;
  return line;
}
