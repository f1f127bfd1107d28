import { digest } from '../../book/digest.js';
import type { Memo } from '../../book/resources.js';
import { fontEnvironment } from '../../fonts/environment.js';
import { release } from '../../installation.js';
import type { SetUnit } from '../assembly/paginate.js';
import type { HouseStyle } from '../house-style.js';
import type { Unit } from '../matter/plan.js';
import { type Loaded, setUnit, type UnitLayout } from '../set-unit.js';
import { detach, reattach } from './detach.js';
import { decodeLayout, encodeLayout } from './encode.js';
import { WordRecords } from './words.js';

/** Layouts kept in memory from one call to the next. Each call leaves in it only what that call used. */
export type LayoutStore = Map<string, UnitLayout>;

export interface Keeping {
  memo: Memo;
  layouts?: LayoutStore;
  /** `fraction` runs from 0 to 1. */
  progress(fraction: number): void;
}

/** Sets each unit, unless its layout is in memory or in the memo. */
export async function setUnits(
  units: readonly Unit[],
  house: HouseStyle,
  loaded: Loaded,
  { memo, layouts = new Map(), progress }: Keeping,
): Promise<SetUnit[]> {
  const { fonts } = loaded;
  const common = digest(JSON.stringify([release.fingerprint, house]));
  const records = new WordRecords();
  const unused = new Set(layouts.keys());
  const set: SetUnit[] = [];
  let environment = '';
  for (const unit of units) {
    progress(set.length / units.length);
    if (fonts.usedEnvironment) environment ||= await fontEnvironment();
    const { json, sources, images } = detach(unit, loaded.images);
    const key = `layout ${digest(common + environment + JSON.stringify(images) + json)}`;
    const stored = layouts.has(key) ? undefined : await memo.get(key);
    const kept = stored ? decodeLayout(stored, records) : layouts.get(key);
    const layout = kept ?? setUnit(JSON.parse(json), house, loaded);
    // The first unit to consult this machine's fonts has a key that does not name them, so it is not kept.
    const keyed = environment || !fonts.usedEnvironment;
    if (keyed) {
      layouts.set(key, layout);
      unused.delete(key);
      if (!kept && !memo.forgets) await memo.set(key, encodeLayout(layout, records));
    }
    const diagnostics = layout.diagnostics.map((found) => ({ ...found, ...reattach(found, sources) }));
    set.push({ ...unit, layout: { ...layout, diagnostics }, sources, key: keyed ? key : undefined });
  }
  for (const key of unused) layouts.delete(key);
  return set;
}
