// What a book and its theme say of chapters' numbers, and the pictures that they name for openers and scene breaks.
import type { ImageInfo } from '../../book/book.js';
import type { Stated } from '../../config/schema.js';
import type { KeyPath, StatedSettings } from '../../config/stated.js';
import { checkOrnament } from '../../config/theme/ornaments.js';
import type { Theme } from '../../config/theme/schema.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { BookFiles } from './files.js';
import type { ImageFinder } from './images.js';

export type NumberStyle = NonNullable<NonNullable<Stated['chapter-opener']>['number']>;

export interface DesignPicture {
  info: ImageInfo;
  at: Source;
  /** In points. */
  width?: number;
}

export interface LabelStyle {
  number: NumberStyle;
  /** Whether a word such as `Chapter` stands before the number. */
  label: boolean;
}

export interface OpenerSettings extends LabelStyle {
  /** What the book's own settings ask for, without its theme. */
  unthemed: LabelStyle;
  /** The book itself asked for numbers, so chapters that have none are counted. */
  counts: boolean;
  image?: DesignPicture;
  /** Of the picture above any heading, in points. */
  imageWidth?: number;
  background?: DesignPicture;
  sceneBreak?: DesignPicture;
}

/** What takes away a picture that a theme or the book gave. */
export const NO_PICTURE = 'none';

/** `sources` are the author's theme files and then the book's settings. A later one wins. */
export async function openerSettings(
  theme: Theme,
  sources: readonly StatedSettings[],
  files: BookFiles,
  finder: ImageFinder,
): Promise<OpenerSettings> {
  const own = sources.at(-1)?.values['chapter-opener'];
  const opener = Object.assign({}, ...theme.map((file) => file['chapter-opener']), own) as NonNullable<
    typeof own
  >;

  async function picture(name: string | undefined, ...key: KeyPath): Promise<DesignPicture | undefined> {
    if (!name || name === NO_PICTURE) return undefined;
    const at = sources.findLast(({ values }) => valueAt(values, key) !== undefined)?.placeOf(...key);
    const info = at && (await finder.find(name, files.pathOf(at), at));
    return info && at && { info, at };
  }

  const source = sources.findLast(({ values }) => values['scene-break'] !== undefined);
  const stated = source?.values['scene-break'];
  if (typeof stated === 'string') checkOrnament(stated, source?.placeOf('scene-break'), files.report);
  const sized: { image?: string; width?: number } = typeof stated === 'object' ? stated : {};
  const sceneBreak = await picture(sized.image, 'scene-break');
  return {
    ...labelStyle(opener),
    unthemed: labelStyle(own),
    counts: own?.number !== undefined && own.number !== 'as-typed',
    image: await picture(opener.image, 'chapter-opener', 'image'),
    imageWidth: opener['image-width'],
    background: await picture(opener.background, 'chapter-opener', 'background'),
    sceneBreak: sceneBreak && { ...sceneBreak, width: sized.width },
  };
}

function labelStyle(stated: Stated['chapter-opener']): LabelStyle {
  return { number: stated?.number ?? 'as-typed', label: stated?.label ?? true };
}

function valueAt(values: unknown, key: KeyPath): unknown {
  return key.reduce((value, step) => (value as Record<PropertyKey, unknown> | undefined)?.[step], values);
}
