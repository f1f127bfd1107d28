// A box set lists whole books among its chapters. Each is read as it would be alone, and gives its text and its title.
import { seriesLine } from '../../book/series.js';
import { mergeSettings, type StatedSettings } from '../../config/stated.js';
import { diagnostic, type Report, type Source } from '../../diagnostics/diagnostic.js';
import type { Draft, DraftVolume, PartTitle } from '../draft.js';
import { editionNames } from './editions.js';
import type { BookFiles } from './files.js';
import { DEFAULT_LANGUAGE, resolveMetadata, statedTitle } from './metadata.js';
import { type Location, locate, SETTINGS_FILES, spellingsOf } from './name.js';
import type { Project } from './project.js';

/** Whether a folder in a list of chapters is a book of its own. The folder of the list itself is not. */
export async function isBookFolder(path: string, files: BookFiles, at: Source): Promise<boolean> {
  if (path === files.named('.', at)) return false;
  const listing = await files.quiet().list(path);
  return Array.isArray(listing) && spellingsOf(SETTINGS_FILES).some((name) => listing.includes(name));
}

/** A volume as it is listed, before it is read. `name` is what the set calls it. */
export function listedVolume(path: string, at: Source, name = ''): PartTitle {
  return { kind: 'part', title: name, at, depth: 0, book: path };
}

export function volumesIn(entries: Draft['entries']): DraftVolume[] {
  return entries.flatMap((entry) => (entry.kind === 'part' && entry.opens) || []);
}

/** The entries with each volume's own after its title, and the settings with what its text needs. `read` gives a book and its entries as they would be drafted. */
export async function withVolumes(
  { entries, stated, dialect }: Pick<Project, 'entries' | 'stated' | 'dialect'>,
  files: BookFiles,
  read: (location: Location) => Promise<{ project: Project; drafted: Draft['entries'] }>,
): Promise<Pick<Project, 'entries' | 'stated'>> {
  const all: Project['entries'] = [];
  const volumes: StatedSettings[] = [];
  for (const entry of entries) {
    if (entry.kind !== 'part' || entry.book === undefined) {
      all.push(entry);
      continue;
    }
    const refuse = (code: 'bad-setting' | 'empty-manuscript', message: string) =>
      files.report(diagnostic(code, message, entry.at));
    // Only a path inside the root may be looked at, and a volume is never the file that the user named.
    if ((await files.list(entry.book, entry.at)) === 'refused') continue;
    const location = await locate(entry.book, files.cwd);
    const { project, drafted } = await read(location);
    // Why its file could not be read has been reported.
    if (location.file && project.entries.length === 0) continue;
    const name = files.name(entry.book);
    if (drafted.some((inner) => inner.kind === 'part' && inner.book !== undefined)) {
      refuse('bad-setting', `${name} is a box set, and so cannot be a volume. List its books here.`);
      continue;
    }
    if (!drafted.some(({ kind }) => kind === 'document'))
      refuse('empty-manuscript', `The volume ${name} has no text.`);
    if (project.dialect !== dialect && project.dialect !== 'markdown') {
      const message = `The volume ${name} is in the dialect "${project.dialect}", and is read in the set's, "${dialect}".`;
      const hint = `Add "dialect: ${project.dialect}" to the set's settings.`;
      files.report(diagnostic('ignored-setting', message, entry.at, hint));
    }
    const volume = volumeOf(project, entry, location, files.report);
    volumes.push(project.stated);
    const { lang, 'line-breaks': lineBreaks } = project.stated.values;
    const foreign = lang !== (stated.values.lang ?? DEFAULT_LANGUAGE) ? lang : undefined;
    all.push({ ...entry, title: entry.title || location.name, opens: volume });
    for (const inner of drafted)
      all.push(
        inner.kind === 'part'
          ? { ...inner, volume }
          : { ...inner, volume, lang: inner.lang ?? foreign, lineBreaks: inner.lineBreaks ?? lineBreaks },
      );
  }
  return { entries: all, stated: withListsOf(volumes, stated) };
}

/** The lists without which a volume's citations would be printed as typed, and its names divided wrongly. */
const JOINED_LISTS = ['bibliography', 'references', 'nocite', 'hyphenation'] as const;

/** The set's settings, with its volumes' items after its own in each of those lists, and else their citation style. */
function withListsOf(volumes: StatedSettings[], set: StatedSettings): StatedSettings {
  const lists = JOINED_LISTS.flatMap((key): StatedSettings[] => {
    // An item keeps its place, since a file is sought beside the settings that name it.
    const items = [set, ...volumes].flatMap(({ values, placeOf }) =>
      (values[key] ?? []).map((item, index) => ({ item, at: placeOf(key, index) })),
    );
    const placeOf: StatedSettings['placeOf'] = (_, index = 0) => items[Number(index)]?.at;
    return items.length > 0 ? [{ values: { [key]: items.map(({ item }) => item) }, placeOf }] : [];
  });
  const styles = volumes.flatMap(({ values: { csl }, placeOf }) => (csl ? { values: { csl }, placeOf } : []));
  return mergeSettings([...lists, set, ...styles]);
}

function volumeOf(
  own: Project,
  { title: listed }: PartTitle,
  { name, folder }: Location,
  report: Report,
): DraftVolume {
  const { stated, layout } = own;
  const metadata = resolveMetadata(stated, name, report);
  const { subtitle, authors, rights } = metadata;
  const names = { own: statedTitle(stated.values), listed, file: name };
  return {
    names,
    subtitle,
    series: seriesLine(metadata),
    authors,
    rights,
    layout,
    editions: editionNames(stated),
    own,
    folder,
  };
}
