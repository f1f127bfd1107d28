// What Quarto's conditions depend on beside the edition: the profiles that are on unasked, and the book's metadata.
import { dirname, join } from 'node:path';
import { editionName } from '../../config/edition-names.js';
import { canonical } from '../../config/keys.js';
import { OUTLETS, type Outlet } from '../../config/outlets.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import type { OwnBook } from '../draft.js';
import { bookFrontMatter } from '../project/documents.js';
import { profilesIn } from '../project/editions.js';
import { type BookFiles, isInside } from '../project/files.js';
import { LIMITS } from '../project/limits.js';
import { readProfiles } from '../project/tools/quarto-profiles.js';
import { asList, asText, readToolSettings, type ToolYaml, valueAt } from '../project/tools/tool-project.js';
import type { Switch, Target } from './names.js';

type Metadata = object;

/** The key under Quarto's `format` whose metadata an outlet has. */
const FORMAT_KEYS: Record<Outlet, string> = {
  pdf: 'pdf',
  print: 'pdf',
  epub: 'epub',
  kindle: 'epub',
  html: 'html',
  docx: 'docx',
  submission: 'docx',
};

/** The target for each of a book's own files, by its path. */
export async function quartoTargets(
  book: OwnBook,
  target: Target,
  files: BookFiles,
): Promise<[string, Target][]> {
  // The project's reader has reported what is wrong in these files.
  const quiet = files.quiet();
  const { source, stated } = book;
  const chapters = book.entries.filter((entry) => entry.kind === 'document').filter(({ volume }) => !volume);
  const project = source ? await yamlIn(source, '_quarto', quiet) : undefined;
  const profileFiles = source && project ? await readProfiles(source, quiet) : new Map<string, ToolYaml>();

  const groups = groupsIn(project);
  const defaults = namesIn(valueAt(project?.values, 'profile', 'default'));
  const named = [...profileFiles.keys(), ...groups.flat(), ...defaults];
  const asked = [...named, ...profilesIn(book)].filter((name) => name === target.edition).slice(0, 1);
  const chosen = asked.length > 0 ? asked : defaults;
  // Where no profile of a group is on, its first is.
  const firsts = groups.flatMap((group) =>
    group.some((name) => chosen.includes(name)) ? [] : (group[0] ?? []),
  );
  const profiles = [...chosen, ...firsts];
  for (const name of profiles) {
    const file = profileFiles.get(name);
    if (name === target.edition || !file?.values.book) continue;
    const message = `The text of the default profile "${name}" is shown, but its "book" settings are not used.`;
    const hint = `Pass --edition ${name}, or move them to _quarto.yml.`;
    files.report(diagnostic('ignored-setting', message, file.placeOf(['book']), hint));
  }
  const common = { ...target, profiles, editions: [...new Set([...target.editions, ...named])] };

  const tested = chapters.filter(({ text }) => text.includes('-meta'));
  const metadataOf = async (yamls: (ToolYaml | undefined)[], folder = source) =>
    (await Promise.all(yamls.map((yaml) => withMetadataFiles(yaml?.values, folder, quiet)))).flat();
  const shared =
    tested.length === 0
      ? []
      : project
        ? await metadataOf([...profiles.map((name) => profileFiles.get(name)), project])
        : [
            ...(await metadataOf([source ? await yamlIn(source, 'metadata', quiet) : undefined])),
            ...bookFrontMatter(chapters).map(({ values }) => values),
          ];
  const elsewhere = tested.length === 0 ? [] : await metadataOf([...profileFiles.values()]);
  const targets: [string, Target][] = chapters.map(({ path }) => [path, common]);
  for (const { path, frontMatter } of tested) {
    const layers = [stated.values, ...(await withMetadataFiles(frontMatter?.values, dirname(path), quiet))];
    for (
      let folder = dirname(path);
      source && project && isInside(source, folder);
      folder = dirname(folder)
    ) {
      layers.push(...(await metadataOf([await yamlIn(folder, '_metadata', quiet)], folder)));
      if (folder === source) break;
    }
    targets.push([
      path,
      { ...common, metadata: (name) => switchIn([...layers, ...shared], elsewhere, name) },
    ]);
  }
  return targets;
}

const namesIn = (list: unknown) =>
  asList(list).flatMap((names) => (asText(names, '').match(/[^\s,]+/g) ?? []).map(editionName));

/** `profile.group` is one list of profiles that exclude one another, or a list of such lists. */
function groupsIn(project: ToolYaml | undefined): string[][] {
  const listed = asList(valueAt(project?.values, 'profile', 'group'));
  return (listed.some(Array.isArray) ? listed : [listed]).map(namesIn);
}

async function yamlAt(path: string, files: BookFiles): Promise<ToolYaml | undefined> {
  const text = await files.optionalText(path, LIMITS.settingsBytes);
  return text === undefined ? undefined : readToolSettings(text, path, files);
}

async function yamlIn(folder: string, name: string, files: BookFiles): Promise<ToolYaml | undefined> {
  return (await yamlAt(join(folder, `${name}.yml`), files)) ?? yamlAt(join(folder, `${name}.yaml`), files);
}

/** The strongest first: the files that `values` names as `metadata-files` override it, and each the one before. */
async function withMetadataFiles(
  values: Metadata | undefined,
  folder: string | undefined,
  files: BookFiles,
): Promise<Metadata[]> {
  if (!values) return [];
  const layers = [values];
  for (const name of asList(valueAt(values, 'metadata-files'))) {
    const included = folder && typeof name === 'string' && (await yamlAt(join(folder, name), files));
    if (included) layers.unshift(included.values);
  }
  return layers;
}

/** The first of `layers` to have the key decides. A key that only `elsewhere` has is off, and is no slip. */
function switchIn(layers: Metadata[], elsewhere: Metadata[], name: string): Switch {
  const path = name.split('.').map(canonical);
  const valuesFor = (all: Metadata[]) =>
    OUTLETS.map((outlet) =>
      all
        .flatMap((layer) => [valueAt(layer, 'format', FORMAT_KEYS[outlet], ...path), valueAt(layer, ...path)])
        .find((value) => value !== undefined),
    );
  const reads = (value: unknown, words: RegExp) => typeof value !== 'object' && words.test(String(value));
  const values = valuesFor(layers);
  const stated = [...values, ...valuesFor(elsewhere)];
  return {
    on: OUTLETS.filter((_, index) => reads(values[index], /^true$/i)),
    isKnown: stated.some((value) => reads(value, /^(true|false)$/i)),
  };
}
