import { join } from 'node:path';
import { editionName, isEditionName } from '../../../config/edition-names.js';
import type { BookFiles } from '../files.js';
import { LIMITS } from '../limits.js';
import { readToolSettings, type ToolYaml } from './tool-project.js';

const PROFILE_FILE = /^_quarto-(.+)\.ya?ml$/;

/** Each `_quarto-NAME.yml` of a project, by its name as an edition. */
export async function readProfiles(folder: string, files: BookFiles): Promise<Map<string, ToolYaml>> {
  const listing = await files.quiet().list(folder);
  const profiles = new Map<string, ToolYaml>();
  for (const file of Array.isArray(listing) ? listing : []) {
    const name = editionName(PROFILE_FILE.exec(file)?.[1] ?? '');
    const path = join(folder, file);
    const text = isEditionName(name) ? await files.optionalText(path, LIMITS.settingsBytes) : undefined;
    if (text !== undefined) profiles.set(name, readToolSettings(text, path, files));
  }
  return profiles;
}
