// KF8 has no file names. Its markup names things by numbers, in base 32 and of a fixed width.

/** A place in the text. */
export interface Position {
  /** The number of its fragment, counted through the whole book. */
  fragment: number;
  /** Bytes from the start of that fragment. */
  offset: number;
  /** Bytes from the start of the book, with every fragment put back in its document. */
  absolute: number;
}

export function base32(value: number, width = 0): string {
  return value.toString(32).toUpperCase().padStart(width, '0');
}

export function positionAddress({ fragment, offset }: Pick<Position, 'fragment' | 'offset'>): string {
  return `kindle:pos:fid:${base32(fragment, 4)}:off:${base32(offset, 10)}`;
}

/** Images and fonts are numbered together, from 1. */
export function resourceAddress(number: number): string {
  return `kindle:embed:${base32(number, 4)}`;
}

/** Flow 0 is the documents, and each style sheet is a flow after it. */
export function styleSheetAddress(flow: number): string {
  return `kindle:flow:${base32(flow, 4)}?mime=text/css`;
}
