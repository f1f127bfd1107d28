// From a project whose files have been read to the Book, its settings and its assets.
import type { Book, Section } from '../book/book.js';
import { fittingDepth } from '../book/contents.js';
import type { Memo } from '../book/resources.js';
import { plainText } from '../book/walk.js';
import { resolveSettings } from '../config/resolve.js';
import type { StatedSettings } from '../config/stated.js';
import { settleBleed } from './bleed.js';
import { composeBook } from './compose.js';
import type { Draft } from './draft.js';
import { settleImageDpi } from './image-dpi.js';
import type { Manuscript, Meanwhile, PreparedBook } from './manuscript.js';
import { type GuessesMade, guessNotice } from './meaning/guesses.js';
import { withRoles } from './meaning/roles.js';
import { readFonts, readStyleSheets } from './project/attachments.js';
import type { BookFiles } from './project/files.js';
import type { ImageFinder } from './project/images.js';
import { readMacros } from './project/macros.js';
import { DEFAULT_LANGUAGE, resolveMetadata, statedTitle } from './project/metadata.js';
import { openerSettings } from './project/opener-settings.js';
import { readPrintedCover, reportWrapAsFront } from './project/printed-cover.js';
import { draftEntries, type Project } from './project/project.js';
import { fontsOver, readTheme } from './project/theme-files.js';
import type { AbsentLines } from './selection/absent-lines.js';
import { asEdition } from './selection/edition-text.js';
import type { Target } from './selection/names.js';
import { fileTargets } from './selection/targets.js';
import { chosenGeneratedPages } from './structure/generated-pages.js';
import { sameTitle } from './structure/plan.js';

export function usualTheme({ dialect }: Project): string {
  return dialect === 'markdown' ? 'novel' : 'technical';
}

export async function prepareBook(
  project: Project,
  name: string,
  files: BookFiles,
  finder: ImageFinder,
  target: Target,
  { memo, meanwhile }: { memo?: Memo; meanwhile?: Meanwhile },
): Promise<Pick<Manuscript, 'prepared' | 'outlets' | 'leftOutLines'> & { absent: AbsentLines }> {
  const { stated, layout, unlisted, dialect } = project;
  const { values, placeOf } = stated;
  const { report } = files;
  const settingAssets: PreparedBook['assets'] = {};
  const { theme, fonts, sources } = await readTheme(stated, usualTheme(project), files, settingAssets);
  const attachments = {
    fonts: fontsOver(await readFonts(stated, files, settingAssets), fonts),
    css: await readStyleSheets(stated, files),
  };
  const settings = resolveSettings(stated, theme, attachments, report);

  const title = statedTitle(values);
  const draft: Draft = {
    entries: draftEntries(project),
    layout,
    unlisted,
    dialect,
    title,
    signed: values.author !== undefined,
    keepsLineEnds: dialect === 'markdown' && (await project.vault.keepsLineEnds()),
    inVault: dialect === 'markdown' && (await project.vault.exists()),
    lineBreaks: values['line-breaks'],
    lang: values.lang ?? DEFAULT_LANGUAGE,
    target,
    fileTargets: await fileTargets(project, target, files),
    numberSections: values['number-sections'] ?? false,
    smartPunctuation: values['smart-punctuation'] ?? true,
    sample: values.sample,
    macros: await readMacros(project, files),
    bibliography: project.bibliography,
    linkTerms: values['link-terms'],
    lists: { figures: values.lof, tables: values.lot },
    image: (reference, from, at, embed) =>
      from.word
        ? finder.findInWord(reference, from.word, at)
        : finder.findOrMark(reference, from.path, at, embed),
    diagram: (...request) => finder.draw(...request),
    placeholder: (name) => finder.placeholder(name),
    memo,
    async meanwhile(made, signal) {
      const book = { ...made, metadata: resolveMetadata(stated, name, () => {}) };
      await meanwhile?.({ book, settings, assets: finder.assets }, signal);
    },
    report,
  };
  const composed = await composeBook(draft, await openerSettings(theme, [...sources, stated], files, finder));

  const coverAt = placeOf('cover-image');
  const coverName = values['cover-image'];
  const cover =
    coverName && coverAt ? await finder.find(coverName, files.pathOf(coverAt), coverAt) : undefined;
  if (cover) reportWrapAsFront(cover, settings, stated, report);
  await readPrintedCover(settings, stated, files, finder, settingAssets);
  const { author, subtitle } = composed.credits ?? {};
  const credited = { author: author ? [{ text: author }] : undefined, subtitle, ...values };
  const metadata = {
    ...resolveMetadata(
      { ...stated, values: credited },
      title ?? composed.title ?? spelt(name, composed.sections),
      report,
    ),
    ...(cover && { cover: cover.asset }),
  };
  const images = cover ? { [cover.asset]: cover, ...composed.images } : composed.images;
  const guesses = values['guess-roles'];
  const guessed: GuessesMade = new Map();
  const whole = withRoles(
    { metadata, sections: composed.sections, images, ...(guesses && { guesses }) },
    guessed,
  );
  const notice = !guesses && guessNotice(guessed);
  if (notice) report(notice);
  settleBleed(whole, settings.print, values.print?.bleed, report);
  const { book, outlets } = asEdition(whole, stated, composed.selection, target.outlet, report);
  settleImageDpi(book, values['image-dpi'], settings.design.trim.width, draft);
  const sampling = values.sample ? await import('./selection/outside-sample.js') : undefined;
  const outside = sampling?.linesOutside(book, composed.origins) ?? [];
  const generatedPages = chosenGeneratedPages(book, composed.placed, values['half-title']);
  if (generatedPages) book.generatedPages = generatedPages;
  await addLogo(book, stated, files, finder);
  const asksForContents = values['contents-depth'] || composed.placed.some(({ kind }) => kind === 'contents');
  if (asksForContents) settings.design.printedContents = values['printed-contents'] ?? 'always';
  if (values['contents-depth'] === undefined) {
    settings.design.contentsDepth = fittingDepth(book, settings.design.contentsDepth);
  }
  const isCut = (asset: string) => asset in whole.images && !(asset in book.images);
  const imageAssets = Object.entries(finder.assets).filter(([asset]) => !isCut(asset));
  return {
    prepared: { book, settings, assets: { ...settingAssets, ...Object.fromEntries(imageAssets) } },
    outlets,
    leftOutLines: [...composed.selection.leftOutLines, ...outside],
    absent: { leftOut: composed.selection.absentLines, outsideSample: outside },
  };
}

/** The height of a publisher's mark, in ems of the text. */
const LOGO_HEIGHT = 3;

async function addLogo(
  book: Book,
  { values, placeOf }: StatedSettings,
  files: BookFiles,
  finder: ImageFinder,
) {
  const [name, at] = [values['publisher-logo'], placeOf('publisher-logo')];
  const info = name && at && (await finder.find(name, files.pathOf(at), at));
  if (!info) return;
  book.images[info.asset] = info;
  // The publisher's name stands below it, so it has nothing more to tell.
  const height = { value: LOGO_HEIGHT, unit: 'em' } as const;
  book.logo = { kind: 'image', at, asset: info.asset, alt: '', decorative: true, height };
}

/** The first heading may say `The Tide Clerk` where the folder says `the-tide-clerk`. */
function spelt(name: string, [first]: Section[]): string {
  const heading = plainText(first?.title ?? []);
  return heading && sameTitle(heading, name) ? heading : name;
}
