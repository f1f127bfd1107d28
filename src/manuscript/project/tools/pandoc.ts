import { dirname, join } from 'node:path';
import { SETTING_KEYS } from '../../../config/schema.js';
import type { Layer } from '../../../config/stated.js';
import type { BookFiles } from '../files.js';
import { splitFrontMatter } from '../front-matter.js';
import { fileEntry } from '../outline.js';
import { includedMacros } from './tool-macros.js';
import { asGroup, asList, picked, readToolSettings, type ToolProject } from './tool-project.js';

/** Options of pandoc's that are settings of ours. */
const OPTIONS = ['resource-path', 'bibliography', 'csl', 'number-sections', 'contents-depth', 'cover-image'];
const METADATA_FILE = /\.(ya?ml|json)$/i;

/** A defaults file, as `pandoc --defaults` reads one. Other programs' files have such names too. */
export async function pandocDefaults(
  text: string,
  path: string,
  files: BookFiles,
): Promise<ToolProject | undefined> {
  if (!/^(input-files?|metadata(-files?)?|resource-path):/m.test(text)) return undefined;
  const { values, placeOf } = readToolSettings(text.replace(/\$\{\.\}/g, '.'), path, files);
  const source = dirname(path);
  const named = (...keys: string[]) =>
    keys.flatMap((key) =>
      asList(values[key]).map((name, index) => fileEntry(join(source, String(name)), placeOf([key, index]))),
    );
  const inputs = named('input-file', 'input-files');
  const chapters = inputs.filter((entry) => !METADATA_FILE.test(entry.path));
  const metadataFiles = [
    ...named('metadata-file', 'metadata-files'),
    ...inputs.filter((entry) => !chapters.includes(entry)),
  ];
  const metadata = asGroup(values.metadata);
  const layers: Layer[] = [
    { values: metadata, placeOf: (key) => placeOf(['metadata', ...key]), shared: true },
    {
      values: picked(
        values,
        OPTIONS.filter((key) => SETTING_KEYS.includes(key)),
      ),
      placeOf,
      shared: true,
    },
  ];
  // Of two files, the later one wins.
  for (const entry of metadataFiles.reverse()) {
    const yaml = (await files.text(entry.path, entry.at)) ?? '';
    const fenced = splitFrontMatter(yaml, files.name(entry.path), files.report).layer;
    layers.push(fenced ?? { ...readToolSettings(yaml, entry.path, files), shared: true });
  }
  const [layer, ...moreLayers] = layers;
  return {
    dialect: 'markdown',
    source,
    layer,
    moreLayers,
    macros: await includedMacros({ ...values, metadata: undefined }, source, files),
    outline: async () => (chapters.length > 0 ? chapters : undefined),
  };
}
