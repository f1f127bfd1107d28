import { digest } from '../../book/digest.js';
import type { Face, FaceId } from '../../fonts/face.js';
import { PdfFont } from './glyphs.js';
import type { Document } from './pdfkit.js';

/** A face was embedded, or one of its glyphs was given a code for a text. */
export type Coding = [face: FaceId] | [face: FaceId, glyph: number, text: string];

/** The faces of one file. Each is embedded when it is first asked for. */
export class PdfFonts {
  readonly codings: Coding[] = [];
  /** A hash of `codings`. Files with the same state have the same name for each face, and code for each glyph. */
  state = '';
  readonly #fonts = new Map<FaceId, PdfFont>();

  constructor(
    private readonly document: Document,
    private readonly faceOf: (id: FaceId) => Face,
  ) {}

  of(face: FaceId): PdfFont {
    let font = this.#fonts.get(face);
    if (!font) {
      this.#note([face]);
      font = new PdfFont(this.document, this.faceOf(face), (glyph, text) => this.#note([face, glyph, text]));
      this.#fonts.set(face, font);
    }
    return font;
  }

  repeat(codings: readonly Coding[]): void {
    for (const coding of codings) {
      const font = this.of(coding[0]);
      if (coding.length === 3) font.character(coding[1], coding[2]);
    }
  }

  #note(coding: Coding): void {
    this.codings.push(coding);
    this.state = digest(this.state + JSON.stringify(coding));
  }
}
