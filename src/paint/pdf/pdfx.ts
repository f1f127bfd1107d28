// What PDF/X-1a:2001 (ISO 15930-1) asks of a file beyond PDF 1.3. verify-pdfx.ts reads it back.
import { writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import type { ImageInfo } from '../../book/book.js';
import { digest } from '../../book/digest.js';
import type { Resources } from '../../book/resources.js';
import { type InkRules, inksOfPicture, inkTable, ownInks } from '../../images/cmyk.js';
import type { Rendition } from '../../images/rendition.js';
import type { Separation } from './color-operators.js';
import { type Document, put, text } from './pdfkit.js';
import type { PdfxSettings } from './plan.js';

/** SWOP, the usual condition of American presses. A registered condition needs no profile in the file. */
const USUAL_CONDITION = 'CGATS TR 001';

/** pdfkit makes every text of the information dictionary a string, and writes what it does not know as it is. */
const NAME_FALSE = { [Symbol.toStringTag]: 'Name', toString: () => '/False' };

export async function declarePdfx(
  document: Document,
  { profile }: PdfxSettings,
  { readAsset }: Resources,
): Promise<void> {
  Object.assign(document.info, {
    ModDate: document.info.CreationDate,
    Trapped: NAME_FALSE,
    GTS_PDFXVersion: 'PDF/X-1:2001',
    GTS_PDFXConformance: 'PDF/X-1a:2001',
  });
  const condition = profile
    ? {
        OutputConditionIdentifier: text('Custom'),
        Info: text("The printer's profile"),
        DestOutputProfile: put(document, { N: 4 }, await readAsset(profile)),
      }
    : {
        OutputConditionIdentifier: text(USUAL_CONDITION),
        RegistryName: text('http://www.color.org'),
        Info: text('SWOP'),
      };
  document._root.data.OutputIntents = [put(document, { Type: 'OutputIntent', S: 'GTS_PDFX', ...condition })];
}

/** sharp reads a profile only from a file, which is left beside `output` in the job's own folder. */
export async function openSeparation(
  settings: PdfxSettings,
  { output, readAsset, memo }: Resources & { output: string },
): Promise<Separation> {
  const rules: InkRules = { mostInk: settings.mostInk };
  if (settings.profile) {
    rules.profile = `${output}.icc`;
    await writeFile(rules.profile, await readAsset(settings.profile));
  }

  async function deflatedInks(image: ImageInfo, rendition: Rendition): Promise<Buffer> {
    const key = `inks ${digest(JSON.stringify([image.asset, digest(rendition.bytes), settings]))}`;
    const cached = await memo.get(key);
    if (cached) return cached;
    const own = image.format !== 'svg' && (await ownInks(await readAsset(image.asset), rendition, rules));
    const made = await promisify(deflate)(own || (await inksOfPicture(rendition.bytes, rules)), { level: 3 });
    await memo.set(key, made);
    return made;
  }

  return {
    inksOf: await inkTable(rules),
    async picture(image, rendition) {
      const stream = await deflatedInks(image, rendition);
      const size = { Width: rendition.width, Height: rendition.height };
      const samples = { ColorSpace: 'DeviceCMYK', BitsPerComponent: 8, Filter: 'FlateDecode' };
      return (document) => put(document, { Type: 'XObject', Subtype: 'Image', ...size, ...samples }, stream);
    },
  };
}
