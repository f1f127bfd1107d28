// Finds a book's editions, and lays the chosen one over its settings.
import { editionName, isEditionName, noSuchEdition } from '../../config/edition-names.js';
import { statedEdition } from '../../config/editions.js';
import { type PlainStated, plainStated } from '../../config/plain-stated.js';
import { mergeSettings, type StatedSettings } from '../../config/stated.js';
import type { Store } from '../../config/stores.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import type { EditionSummary } from '../manuscript.js';
import { isbnOf } from './metadata.js';
import type { Project } from './project.js';

export interface ListedEdition extends EditionSummary {
  /** The edition's settings over the book's. */
  stated: PlainStated;
}

export interface EditionList {
  editions: ListedEdition[];
  /** Quarto's profiles that only the text names. Each may be asked for as an edition, and changes no setting. */
  profiles: string[];
  /** Of the book itself, when no edition is asked for. */
  store?: Store;
}

const PROFILE = /\b(?:when|unless)-profile=["']?([^\s"'}]+)/g;

export function profilesIn({ entries }: Pick<Project, 'entries'>): string[] {
  const texts = entries.flatMap((entry) => (entry.kind === 'document' ? entry.text : []));
  const names = texts.flatMap((text) =>
    Array.from(text.matchAll(PROFILE), ([, name = '']) => editionName(name)),
  );
  return [...new Set(names)].filter(isEditionName);
}

export function editionNames({ values }: StatedSettings): string[] {
  return Object.keys(values.editions ?? {});
}

/** What is wrong in an edition is reported when it is read, and not here. */
export function editionsOf(project: Project): EditionList {
  const book = project.stated;
  const editions = editionNames(book).map((name): ListedEdition => {
    const { settings, formats } = statedEdition(book, name, () => {}) ?? {};
    const stated = mergeSettings(settings ? [settings, book] : [book]);
    const { store } = stated.values;
    const isbn = isbnOf(stated.values);
    return {
      name,
      ...(formats && { formats }),
      ...(store && { store }),
      ...(isbn && { isbn }),
      stated: plainStated(stated),
    };
  });
  return { editions, profiles: profilesIn(project), store: book.values.store };
}

/**
 * The settings that an edition states, as a list of one or none. An edition may list its own chapters, so they are needed
 * before the book is read. `plain` reads it without them, for editions that are not in `settingsFile`.
 */
export async function editionLayer(
  name: string,
  settingsFile: StatedSettings | undefined,
  plain: () => Promise<Project>,
  report: Report,
): Promise<StatedSettings[]> {
  const usual = settingsFile && statedEdition(settingsFile, name, report);
  if (usual) return [usual.settings];
  const project = await plain();
  const found = statedEdition(project.stated, name, report);
  if (found) return [found.settings];
  if (!profilesIn(project).includes(name)) {
    const { message, hint } = noSuchEdition(name, editionNames(project.stated));
    report(diagnostic('unknown-edition', message, project.stated.placeOf('editions'), hint));
  }
  return [];
}
