import { resolve } from 'node:path';
import type { Memo } from '../book/resources.js';
import { editionName } from '../config/edition-names.js';
import { outletOf } from '../config/outlets.js';
import type { StatedSettings } from '../config/stated.js';
import { type Diagnostic, type DiagnosticCode, diagnostic, hasErrors } from '../diagnostics/diagnostic.js';
import { foldRepeats } from '../diagnostics/fold.js';
import { realPath } from '../disk/real-path.js';
import type { Manuscript, Meanwhile, ReadOptions } from './manuscript.js';
import { prepareBook, usualTheme } from './prepare.js';
import { citedWorks } from './project/cited-works.js';
import { decoderFor } from './project/decode.js';
import { hasText } from './project/documents.js';
import { type EditionList, editionNames, editionsOf } from './project/editions.js';
import { BookFiles, isInside } from './project/files.js';
import { ImageFiles } from './project/image-files.js';
import { ImageFinder } from './project/images.js';
import { type Location, locate } from './project/name.js';
import { type Project, readProject } from './project/project.js';
import { withWordPlaces } from './project/word-files.js';
import { concerningOthers } from './selection/absent-lines.js';
import type { Target } from './selection/names.js';

/** Reads a Markdown file, a Word file or a book's folder. Bad input gives diagnostics, and never a rejection. */
export async function loadManuscript(path: string, options: ReadOptions = {}): Promise<Manuscript> {
  return (await loadWithPlaces(path, options)).manuscript;
}

/** The same, with what the author stated and where, for messages about settings. */
export async function loadWithPlaces(
  path: string,
  options: ReadOptions,
  memo?: Memo,
  meanwhile?: Meanwhile,
): Promise<{ manuscript: Manuscript; stated?: StatedSettings; theme?: string }> {
  const opened = await openBook(path, options);
  if ('refusal' in opened) return { manuscript: refused(opened.refusal) };
  const { location, files, found } = opened;
  const { folder } = location;
  const filters = options.filters?.length
    ? await (await import('./filters/filters.js')).Filters.load(options.filters, files.cwd, files.report)
    : undefined;
  const project = await readProject(location, files, options, filters);
  const images = new ImageFinder(files, new ImageFiles(files, folder, project), options, memo);
  if (!hasErrors(found)) refuseEmpty(project, location, files);
  if (!hasErrors(found)) project.bibliography = await citedWorks(project, files, folder, memo);
  const ofFiles = found.length;
  // Text that is missing a chapter would be reported for every link to it.
  const { prepared, outlets, leftOutLines, absent } = hasErrors(found)
    ? {}
    : await prepareBook(project, location.name, files, images, targetOf(project, options), {
        memo,
        meanwhile,
      });
  if (prepared && filters && !hasErrors(found)) prepared.book = await filters.book(prepared.book);
  // Includes and variables are followed before it is known what is left out.
  const early = concerningOthers(found.slice(0, ofFiles), absent?.leftOut ?? []);
  const kept = concerningOthers([...early, ...found.slice(ofFiles)], absent?.outsideSample ?? []);
  const manuscript: Manuscript = {
    ...(prepared && !hasErrors(found) && { prepared }),
    outlets,
    leftOutLines,
    diagnostics: foldRepeats(withWordPlaces(inReadingOrder(kept, project, files), project.entries)),
    inputs: [...files.inputs, ...(filters?.inputs ?? [])],
    volatile: images.usedOutside || filters !== undefined,
  };
  return { manuscript, stated: project.stated, theme: project.stated.values.theme ?? usualTheme(project) };
}

/** A book's editions, from its settings. None of its text is parsed. */
export async function loadEditions(
  path: string,
  options: ReadOptions,
): Promise<Omit<Manuscript, 'prepared'> & { editions?: EditionList }> {
  const opened = await openBook(path, options);
  if ('refusal' in opened) return refused(opened.refusal);
  const { location, files, found } = opened;
  const list = editionsOf(await readProject(location, files, options));
  // An edition may list chapters of its own, and so escape an error in the book's.
  const isKnown = list.editions.length > 0 || !hasErrors(found);
  const diagnostics = isKnown ? [] : foldRepeats(found);
  return {
    ...(isKnown && { editions: list }),
    diagnostics,
    inputs: files.inputs,
    volatile: hasErrors(found),
  };
}

/** `found` gathers what is reported to `files`. */
async function openBook(
  path: string,
  options: ReadOptions,
): Promise<{ location: Location; files: BookFiles; found: Diagnostic[] } | { refusal: Diagnostic }> {
  const cwd = resolve(options.cwd ?? '.');
  const location = await locate(path, cwd);
  const { folder, file } = location;
  const root = resolve(cwd, options.root ?? (file && isInside(cwd, file) ? cwd : folder));
  const realRoot = await realPath(root).catch(() => undefined);
  const decoder = await decoderFor(options.encoding);
  if (!decoder) {
    const hint = 'Usual ones are utf-8, windows-1252 and shift_jis.';
    return { refusal: diagnostic('bad-encoding', `There is no encoding "${options.encoding}".`, {}, hint) };
  }
  if (!realRoot && options.root !== undefined) {
    return { refusal: diagnostic('missing-file', `The root, ${options.root}, does not exist.`) };
  }

  const found: Diagnostic[] = [];
  const { unsaved, signal } = options;
  const scope = { cwd, root, realRoot: realRoot ?? root, given: file, decoder, unsaved, signal };
  const report = (one: Diagnostic) => void found.push(options.draft ? inDraft(one) : one);
  const files = new BookFiles(scope, report);
  return { location, files, found };
}

/** What a draft goes on without. */
const MISSING: DiagnosticCode[] = [
  'missing-file',
  'missing-image',
  'bad-image',
  'bad-include',
  'outside-root',
  'unreadable-file',
];

function inDraft(found: Diagnostic): Diagnostic {
  // Without a line it is the manuscript itself that is missing.
  return MISSING.includes(found.code) && found.line !== undefined ? { ...found, severity: 'warning' } : found;
}

function refused(reason: Diagnostic): Manuscript {
  return { diagnostics: [reason], inputs: [], volatile: false };
}

function refuseEmpty({ entries }: Project, location: Location, files: BookFiles): void {
  if (entries.some((entry) => entry.kind === 'document' && hasText(entry))) return;
  const file = files.name(location.file ?? location.folder);
  const subject = file === '.' ? 'This folder' : file;
  const message =
    entries.length > 0 ? `${subject} has no text.` : `${subject} has no Markdown or Word files.`;
  const hint =
    entries.length > 0
      ? undefined
      : 'Name a .md or .docx file or a folder of them, or start a book with "codexis init".';
  files.report(diagnostic('empty-manuscript', message, { file }, hint));
}

function targetOf({ stated, entries }: Project, { format, edition }: ReadOptions): Target {
  return {
    outlet: outletOf(format?.toLowerCase()),
    edition: edition && editionName(edition),
    store: stated.values.store,
    editions: [
      ...new Set([...editionNames(stated), ...entries.flatMap(({ volume }) => volume?.editions ?? [])]),
    ],
  };
}

/** Images are looked up side by side, so their diagnostics arrive in no fixed order. */
function inReadingOrder(found: Diagnostic[], { entries }: Project, files: BookFiles): Diagnostic[] {
  const order = new Map(
    entries.map((entry, index) => [entry.kind === 'document' ? files.name(entry.path) : '', index]),
  );
  const rank = ({ file }: Diagnostic) => (file ? (order.get(file) ?? -1) : -2);
  const byName = ({ file: a = '' }: Diagnostic, { file: b = '' }: Diagnostic) =>
    Number(a > b) - Number(a < b);
  return found.toSorted((a, b) => rank(a) - rank(b) || byName(a, b) || (a.line ?? 0) - (b.line ?? 0));
}
