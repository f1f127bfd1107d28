import type { Book, ImageInfo } from '../../book/book.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { Unit } from '../matter/plan.js';

/** A unit apart from its place in the author's files, which an edit to any earlier chapter may change. */
interface Detached {
  /** The unit as JSON. Each source in it is a stand-in, whose file is an index into `sources` and whose line is 0. */
  json: string;
  sources: Source[];
  images: ImageInfo[];
}

export function detach(unit: Unit, images: Book['images']): Detached {
  const detached: Omit<Detached, 'json'> = { sources: [], images: [] };
  const json = JSON.stringify(unit, (key, value) => {
    if (key === 'at') return { file: String(detached.sources.push(value) - 1), line: 0 };
    const image = key === 'asset' && images[value];
    if (image) detached.images.push(image);
    return value;
  });
  return { ...detached, json };
}

/** The real place of a stand-in, to whose line the typesetter may have added. */
export function reattach(
  { file, line = 0 }: Partial<Source>,
  sources: readonly Source[],
): Source | undefined {
  const source = sources[Number(file)];
  return source && { file: source.file, line: source.line + line };
}
