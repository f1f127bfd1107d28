import type { Face, FaceId } from '../../fonts/face.js';
import { PdfFont } from './glyphs.js';
import type { Document } from './pdfkit.js';

/** The faces of one file. Each is embedded when it is first asked for. */
export class PdfFonts {
  readonly #fonts = new Map<FaceId, PdfFont>();

  constructor(
    private readonly document: Document,
    private readonly faceOf: (id: FaceId) => Face,
  ) {}

  of(face: FaceId): PdfFont {
    let font = this.#fonts.get(face);
    if (!font) {
      font = new PdfFont(this.document, this.faceOf(face));
      this.#fonts.set(face, font);
    }
    return font;
  }
}
