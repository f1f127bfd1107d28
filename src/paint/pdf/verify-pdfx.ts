// The rules of PDF/X-1a:2001 that a file of ours could break. It is no validator for other programs' files.
import { decoded, Flaw, type PdfFile, type PdfObject } from './read-back.js';

const FORBIDDEN: [RegExp, string][] = [
  [/\/(DeviceRGB|CalRGB|CalGray|Lab|ICCBased)\b/, 'colour that is neither CMYK nor grey'],
  [/\/SMask\b|\/S \/Transparency|\/BM \/|\/(ca|CA) \d/, 'transparency'],
  [/\/(Annots|AA|OpenAction|JavaScript|Encrypt)\b/, 'annotations, actions or encryption'],
  [/\/(LZWDecode|JPXDecode|JBIG2Decode)\b/, 'a kind of compression that is not allowed'],
];

/** The writer ends each colour's operator with a line, and writes text in hexadecimal or inside brackets. */
const SETS_RGB = /(?:^|\s)(?:[\d.]+ ){3}(?:rg|RG)$|\/DeviceRGB (?:cs|CS)$/m;
const SETS_INKS = /(?:^|\s)([\d.]+) ([\d.]+) ([\d.]+) ([\d.]+) [kK]$/gm;

/** Throws a `Flaw`. `mostInk` is a percentage. */
export function checkPdfx(file: PdfFile, pages: PdfObject[], mostInk: number): void {
  const refuse = (reason: string) => {
    throw new Flaw(`is not PDF/X-1a: it ${reason}`);
  };
  if (file.version !== '1.3') refuse(`is PDF ${file.version}`);
  if (!file.trailer.text.includes('/ID [')) refuse('has no identifier');

  const info = file.child(file.trailer, 'Info');
  const entries = {
    Title: /\(.+\)/s,
    CreationDate: /\(D:/,
    ModDate: /\(D:/,
    Trapped: /\/(True|False)/,
    GTS_PDFXVersion: /\(PDF\/X-1:2001\)/,
    GTS_PDFXConformance: /\(PDF\/X-1a:2001\)/,
  };
  for (const [key, value] of Object.entries(entries))
    if (!info.text.includes(`/${key} `) || !value.test(file.child(info, key).text))
      refuse(`lacks its ${key}`);

  const root = file.child(file.trailer, 'Root');
  const intent = root.text.includes('/OutputIntents') ? file.child(root, 'OutputIntents').text : '';
  if (!intent.includes('/S /GTS_PDFX') || !/\/(RegistryName|DestOutputProfile) /.test(intent))
    refuse('names no printing condition');

  const checkContent = (object: PdfObject) => {
    const content = decoded(object).toString('latin1');
    if (SETS_RGB.test(content)) refuse('has colour that is neither CMYK nor grey');
    for (const [, ...inks] of content.matchAll(SETS_INKS))
      if (100 * inks.reduce((sum, ink) => sum + Number(ink), 0) > mostInk)
        refuse(`has a colour of more than ${mostInk}% ink`);
  };
  for (const [index, page] of pages.entries()) {
    if (!page.text.includes('/TrimBox [')) refuse(`has no trim box on page ${index + 1}`);
    checkContent(file.child(page, 'Contents'));
  }
  for (const object of file.objects()) {
    // A string, such as the title, may say anything.
    if (!/^\d+ 0 obj\n<</.test(object.text)) continue;
    for (const [pattern, what] of FORBIDDEN) if (pattern.test(object.text)) refuse(`has ${what}`);
    if (object.text.includes('/Subtype /Form') && object.stream?.length) checkContent(object);
    if (object.text.includes('/ColorSpace /DeviceCMYK') && heaviest(decoded(object)) > mostInk)
      refuse(`has a picture with more than ${mostInk}% ink`);
  }
}

/** The most ink of any pixel, as a percentage. */
function heaviest(inks: Buffer): number {
  let most = 0;
  for (let at = 0; at < inks.length; at += 4) {
    const sum =
      (inks[at] as number) + (inks[at + 1] as number) + (inks[at + 2] as number) + (inks[at + 3] as number);
    if (sum > most) most = sum;
  }
  return (most * 100) / 255;
}
