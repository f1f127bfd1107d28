// The settings and files that only a printed book has: the back cover, a designer's wrap, and the printer's profile.
import type { ImageInfo } from '../../book/book.js';
import type { Inline } from '../../book/nodes.js';
import type { CoverSettings, Settings } from '../../config/settings.js';
import type { KeyPath, StatedSettings } from '../../config/stated.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import type { PreparedBook } from '../manuscript.js';
import { markdownToInlines } from '../plain-text.js';
import type { BookFiles } from './files.js';
import type { ImageFinder } from './images.js';
import { LIMITS } from './limits.js';
import { DEFAULT_LANGUAGE } from './metadata.js';

/** A wrap is twice as wide as its front. Square art on a tall page stays below this. */
const WRAP_SHAPE = 1.8;

const ENDS_SENTENCE = /[.!?…。！？؟][\p{Pf}\p{Pe}"'*_]*$/u;
const QUOTED = /^[*_]*[\p{Pi}\p{Pf}"'„「]/u;

/** Adds what they say to `settings`, and the files that they name to `assets`. */
export async function readPrintedCover(
  settings: Settings,
  stated: StatedSettings,
  files: BookFiles,
  finder: ImageFinder,
  assets: PreparedBook['assets'],
): Promise<void> {
  const { values, placeOf } = stated;
  async function image(name: string | undefined, ...key: KeyPath): Promise<ImageInfo | undefined> {
    const at = placeOf(...key);
    const info = name && at ? await finder.find(name, files.pathOf(at), at) : undefined;
    const source = info && finder.assets[info.asset];
    if (source) assets[info.asset] = source;
    return info;
  }
  const options = {
    lang: values.lang ?? DEFAULT_LANGUAGE,
    smartPunctuation: values['smart-punctuation'] ?? true,
  };
  const paragraphs = (markdown = ''): Inline[][] | undefined => {
    const found = paragraphsIn(markdown).map((paragraph) => markdownToInlines(paragraph, options));
    return found.length > 0 ? found : undefined;
  };

  const back = values['back-cover'] ?? {};
  const wrap = await image(values['cover-wrap'], 'cover-wrap');
  const praise = (back.praise ?? []).flatMap(({ quote, by }) => {
    const words = paragraphs(by && quote && !QUOTED.test(quote) ? `"${quote}"` : quote);
    return words ? { quote: words, by: paragraphs(by)?.[0] } : [];
  });
  const cover: CoverSettings = wrap
    ? { wrap: { image: wrap, at: placeOf('cover-wrap') } }
    : {
        blurb: paragraphs(back.blurb),
        description: paragraphs(values.description),
        praise: praise.length > 0 ? praise : undefined,
        authorPhoto: await image(back['author-photo'], 'back-cover', 'author-photo'),
        authorBio: paragraphs(back['author-bio']),
      };
  if (Object.values(cover).some(Boolean)) settings.cover = cover;
  const profile = await readProfile(settings, stated, files, assets);
  if (profile) settings.print.profile = profile;
}

/** YAML's `>` turns a blank line into a single line's end, so lines that all end sentences are paragraphs too. */
function paragraphsIn(markdown: string): string[] {
  const parts = (text: string, between: RegExp) => text.trim().split(between).filter(Boolean);
  const [blocks, lines] = [parts(markdown, /\s*\n\s*\n\s*/), parts(markdown, /\s*\n\s*/)];
  const byLines = blocks.length === 1 && lines.slice(0, -1).every((line) => ENDS_SENTENCE.test(line));
  return (byLines ? lines : blocks).map((paragraph) => paragraph.replace(/[ \t\n]+/g, ' '));
}

async function readProfile(
  { print }: Settings,
  { values, placeOf }: StatedSettings,
  files: BookFiles,
  assets: PreparedBook['assets'],
): Promise<string | undefined> {
  const name = values.print?.profile;
  if (!name) return undefined;
  const at = placeOf('print', 'profile');
  if (!print.standard) {
    const hint = 'Set store to ingram, or print.standard to pdf/x-1a.';
    // Editions without PDF/X may share the setting with one that has it.
    if (!values.editions)
      files.report(diagnostic('ignored-setting', 'Only PDF/X files use print.profile.', at, hint));
    return undefined;
  }
  const found = await files.bytes(files.named(name, at), LIMITS.assetBytes, at);
  if (found === 'refused') return undefined;
  if (found === 'absent') {
    files.report(diagnostic('missing-file', `The colour profile "${name}" does not exist.`, at));
    return undefined;
  }
  const problem = (await import('../../images/cmyk.js')).profileProblem(Buffer.from(found.bytes));
  if (problem) {
    const hint = 'Ask your printer for the .icc file of their press, or take the setting out.';
    files.report(diagnostic('bad-setting', `"${name}" ${problem}.`, at, hint));
    return undefined;
  }
  assets[found.digest] = { path: found.real };
  return found.digest;
}

export function reportWrapAsFront(
  { name, width, height }: ImageInfo,
  { design: { trim } }: Settings,
  { placeOf }: StatedSettings,
  report: Report,
): void {
  if (width <= height || width / height < (WRAP_SHAPE * trim.width) / trim.height) return;
  report(
    diagnostic(
      'cover-shape',
      `${name} is ${Math.round(width)}x${Math.round(height)} pixels, which is too wide to be a front cover.`,
      placeOf('cover-image'),
      'If it is the back, the spine and the front together, name it as cover-wrap, and give cover-image the front alone.',
    ),
  );
}
