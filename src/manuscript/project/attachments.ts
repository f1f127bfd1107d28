// The files that settings name: fonts and style sheets.

import type { AssetId } from '../../book/nodes.js';
import { canonical } from '../../config/keys.js';
import type { Design, FontFamily } from '../../config/settings.js';
import type { KeyPath, StatedSettings } from '../../config/stated.js';
import { FAMILY_NAMES } from '../../config/theme/families.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import type { PreparedBook } from '../manuscript.js';
import type { BookFiles } from './files.js';
import { LIMITS } from './limits.js';

/** Reads the author's fonts, and adds them to `assets`. */
export async function readFonts(
  { values, placeOf }: StatedSettings,
  files: BookFiles,
  assets: PreparedBook['assets'],
): Promise<Design['fonts']> {
  async function font(name: string | undefined, ...key: KeyPath): Promise<AssetId | undefined> {
    if (name === undefined) return undefined;
    const at = placeOf('fonts', ...key);
    const found = await files.bytes(files.named(name, at), LIMITS.assetBytes, at);
    if (found === 'refused') return undefined;
    const bundled = FAMILY_NAMES.find((family) => family === canonical(name));
    const hint = bundled
      ? `A family that comes with Codexis goes under "faces", as in "faces: { body: ${bundled} }".`
      : 'Name a .ttf or .otf file by its path from here, as in fonts/Serif-Regular.ttf.';
    if (found === 'absent') {
      files.report(diagnostic('missing-file', `The font file "${name}" does not exist.`, at, hint));
      return undefined;
    }
    const { fontProblem } = await import('../../fonts/font-file.js');
    const problem = fontProblem(found.bytes);
    if (problem) {
      const message = `"${name}" ${problem}, so it cannot be put in a PDF.`;
      files.report(
        diagnostic(
          'bad-font',
          message,
          at,
          'Use a whole .ttf or .otf file that holds one style and allows embedding.',
        ),
      );
      return undefined;
    }
    assets[found.digest] = { path: found.real };
    return found.digest;
  }

  async function family(role: 'body' | 'heading' | 'code'): Promise<FontFamily | undefined> {
    const face = (style: 'regular' | 'italic' | 'bold' | 'bold-italic') =>
      font(values.fonts?.[role]?.[style], role, style);
    const regular = await face('regular');
    const others = {
      italic: await face('italic'),
      bold: await face('bold'),
      boldItalic: await face('bold-italic'),
    };
    return regular ? { regular, ...others } : undefined;
  }

  const fallback: (AssetId | undefined)[] = [];
  for (const [index, name] of (values.fonts?.fallback ?? []).entries())
    fallback.push(await font(name, 'fallback', index));
  return {
    body: await family('body'),
    heading: await family('heading'),
    code: await family('code'),
    fallback: fallback.filter((asset) => asset !== undefined),
  };
}

export async function readStyleSheets(
  { values, placeOf }: StatedSettings,
  files: BookFiles,
): Promise<string> {
  const sheets: string[] = [];
  for (const [index, name] of (values.css ?? []).entries()) {
    const at = placeOf('css', index);
    if (/^https?:\/\//i.test(name)) {
      files.report(
        diagnostic(
          'ignored-setting',
          `The style sheet ${name} is on the web, so it is not used.`,
          at,
          'Save it with the book.',
        ),
      );
    } else sheets.push((await files.text(files.named(name, at), at)) ?? '');
  }
  return sheets.join('\n');
}
