import { deserialize, serialize } from 'node:v8';
import type { Memo } from '../../book/resources.js';
import { fontEnvironment } from '../../fonts/environment.js';
import type { Sheet } from '../sheet.js';
import type { Painted } from './content.js';
import type { Coding, PdfFonts } from './fonts.js';
import type { PdfPlan } from './plan.js';

/** A page that refers to nothing in its file but fonts, and what painting it added to those. */
interface Kept extends Omit<Painted, 'objects'> {
  codings: Coding[];
}

/** The pages of a book's last build, so that after an edit only those that changed are painted and compressed. */
export class KeptPages {
  readonly #now = new Map<string, Kept>();

  private constructor(
    private readonly memo: Memo,
    private readonly key: string,
    private readonly before: ReadonlyMap<string, Kept>,
  ) {}

  /** Each build replaces the last one's entry. Books of one title share it, and cost each other only time. */
  static async open({ book, fonts, ink, navigation }: PdfPlan, memo: Memo): Promise<KeptPages> {
    const environment = fonts.usedEnvironment ? await fontEnvironment() : '';
    const key = `pages ${JSON.stringify([book.metadata.title, ink.grey, navigation !== undefined, environment])}`;
    const stored = await memo.get(key);
    return new KeptPages(memo, key, stored ? deserialize(stored) : new Map());
  }

  /** Gives what `paint` would, and leaves `fonts` as it would. */
  paintedAs({ key, trim, bleed }: Sheet, fonts: PdfFonts, paint: () => Painted): Painted {
    if (key === undefined || this.memo.forgets) return paint();
    // A glyph's code depends on all the glyphs that earlier pages used.
    const name = key + JSON.stringify([trim, bleed, fonts.state]);
    const kept = this.before.get(name);
    if (kept) {
      fonts.repeat(kept.codings);
      this.#now.set(name, kept);
      return { ...kept, objects: {} };
    }
    const start = fonts.codings.length;
    const painted = paint();
    const { stream, faces, features, objects } = painted;
    if (Object.keys(objects).length === 0) {
      this.#now.set(name, { stream, faces, features, codings: fonts.codings.slice(start) });
    }
    return painted;
  }

  async save(): Promise<void> {
    if (this.#now.size > 0) await this.memo.set(this.key, serialize(this.#now));
  }
}
