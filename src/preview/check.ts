import type { BuilderOptions } from '../build/options.js';
import type { ManuscriptReader } from '../build/reader.js';
import { checkEdition } from '../check/check-edition.js';
import type { ReadOptions } from '../manuscript/manuscript.js';
import { STORE_NAMES } from '../stores/rules.js';
import type { Checked } from './protocol.js';

/** What `codexis check` would say with no flags of its own. */
export async function checkShown(
  reader: ManuscriptReader,
  path: string,
  options: ReadOptions & BuilderOptions & { signal: AbortSignal },
): Promise<Checked> {
  const listing = await reader.listEditions({ path, options, signal: options.signal });
  const list = 'editions' in listing ? listing.editions : undefined;
  const { status, stores, diagnostics, checked, notChecked } = await checkEdition(path, list, {}, options);
  const names = stores.map((store) => STORE_NAMES[store]);
  return { passed: status === 'passed', stores: names, diagnostics, checked, notChecked };
}
