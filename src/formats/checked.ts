import { readFile } from 'node:fs/promises';
import type { Book } from '../book/book.js';
import type { RasterizedText } from '../book/resources.js';
import { sectionBlocks, shownImages } from '../book/walk.js';
import { type Diagnostic, diagnostic } from '../diagnostics/diagnostic.js';
import { DamagedImage, Failure } from '../diagnostics/failure.js';
import type { Format, Rendered, Renderer, RenderJob } from './format.js';

const MOST_CHARACTERS_SHOWN = 12;

/** The format, with a renderer that rejects unless its file passes `verify`, and that reports text lost in drawings. */
export function checked<Options>(format: Format<Options>): Format<Options> {
  return {
    ...format,
    async load() {
      const renderer = await format.load();
      return (job) => renderAndCheck(format, renderer, job);
    },
  };
}

async function renderAndCheck<Options>(
  format: Format<Options>,
  renderer: Renderer<Options>,
  job: RenderJob<Options>,
): Promise<Rendered> {
  const texts: RasterizedText[] = [];
  const rendered = await renderer({ ...job, onRasterizedText: (text) => texts.push(text) }).catch((error) => {
    throw error instanceof DamagedImage ? withPlace(error, job.book) : error;
  });

  const flaw = format.verify && (await format.verify(await readFile(job.output), rendered));
  if (flaw) {
    const message = `The ${format.name} file was not published, because it ${flaw}.`;
    if (job.tool) throw new Failure('tool-failed', message);
    throw new Failure(
      'crash',
      message,
      `This is a fault in Codexis on Node ${process.version}. Please report it.`,
    );
  }

  if (texts.length === 0) return rendered;
  // Images finish in any order, and the warnings must not.
  const lacking = texts.filter(({ missing }) => missing.length > 0).sort((a, b) => (a.id < b.id ? -1 : 1));
  for (const found of lacking.flatMap((text) => missingGlyphs(text, job.book))) job.report(found);
  return {
    ...rendered,
    usedEnvironment: true,
    ...(texts.some(({ cacheable }) => !cacheable) && { uncacheable: true }),
  };
}

/** Names the first line that shows the image. A cover has none. */
function withPlace({ image, reason, hint }: DamagedImage, book: Book): DamagedImage {
  const at = shownImages(book).find(({ asset, at }) => asset === image.asset && at)?.at;
  const asCover = book.metadata.cover === image.asset ? ', which is the cover,' : '';
  return new DamagedImage(image, reason, at ? ` at ${at.file}:${at.line}` : asCover, hint);
}

function missingGlyphs({ id, missing }: RasterizedText, book: Book): Diagnostic[] {
  const image = book.images[id];
  const shown =
    missing.slice(0, MOST_CHARACTERS_SHOWN).join(' ') + (missing[MOST_CHARACTERS_SHOWN] ? ' …' : '');
  const message = `No font of this machine has ${shown}, so ${image ? `the image "${image.name}"` : 'a formula'} shows boxes.`;
  const hint = `Install a font that has them${image ? ', or save the drawing with its text as outlines' : ''}.`;
  const uses = image
    ? shownImages(book).filter(({ asset }) => asset === id)
    : book.sections
        .flatMap(sectionBlocks)
        .filter((block) => block.kind === 'equation' && block.mathml === id);
  // A cover and a formula inside a line have no place of their own.
  const places = uses.map(({ at }) => at);
  return (places.length > 0 ? places : [undefined]).map((at) =>
    diagnostic('missing-glyph', message, at, hint),
  );
}
