import { reasonOf } from '../../build/errors.js';
import { type BuilderOptions, limitsOf, MEGABYTE } from '../../build/options.js';
import { cacheFolder, KINDS, type Kind } from '../../cache/location.js';
import { clearCache, listEntries } from '../../cache/upkeep.js';
import { EXIT } from '../exit.js';
import { counted, fileSize } from '../text.js';

const LABELS: Record<Kind, string> = {
  manuscripts: 'Manuscripts as read',
  artifacts: 'Finished files',
  pieces: 'Images, pages and other pieces',
};

const totalOf = (entries: { bytes: number }[]) => entries.reduce((sum, { bytes }) => sum + bytes, 0);
const amountOf = (entries: { bytes: number }[]) =>
  `${counted(entries.length, 'entry', 'entries')}, ${fileSize(totalOf(entries))}`;

export async function cache(
  action: 'show' | 'clear',
  flags: BuilderOptions & { json?: boolean },
): Promise<number> {
  const folder = cacheFolder(flags.cacheDir);
  const limit = limitsOf(flags).cacheSize * MEGABYTE;
  const entries = await listEntries(folder);
  if (action === 'clear') {
    try {
      await clearCache(folder);
    } catch (thrown) {
      console.error(`error: Cannot clear ${folder}: ${reasonOf(thrown)}.`);
      return EXIT.failed;
    }
  }

  if (flags.json) {
    console.log(JSON.stringify({ folder, entries: entries.length, bytes: totalOf(entries), limit }, null, 2));
  } else if (action === 'clear') console.log(`Removed ${amountOf(entries)} from ${folder}.`);
  else {
    console.log(`${folder} holds ${amountOf(entries)} of at most ${fileSize(limit)}.`);
    for (const kind of KINDS) {
      console.log(`  ${LABELS[kind]}: ${amountOf(entries.filter((entry) => entry.kind === kind))}`);
    }
  }
  return EXIT.built;
}
